// The script of index.html. All words and colours come from the JSON that view.c and entries.c
// write, and are only ever set as text.
'use strict';

/**
 * @typedef {[number, number, number, number]} Rect x, y, width and height
 * @typedef {[number, number]} Pair
 * @typedef {{id: number, name: string, colour: string, width: number}} Look
 * @typedef {{look: number, coat: number, grain: number, rects: string}} Layer
 * @typedef {{shape: number, look: number, rect: Rect, to?: Rect, colour?: string, label?: string,
 *            object?: number}} Figure
 * @typedef {{object: number, gone?: number,
 *            mover?: {size: Pair, colour: string, track: string}}} Prop
 * @typedef {{name: string, prominent: boolean, lift: number, track: string, props: Prop[],
 *            stretches: Pair[]}} Route a stretch is its first tick and its look
 * @typedef {{size: Pair, actor: Pair, looks: Look[], layers: Layer[], figures: Figure[],
 *            routes: Route[], marks: Figure[]}} Scene
 * @typedef {{group: string, tone: string, text: string, places: Rect[], cause?: Rect,
 *            number?: number, route?: number}} Entry its cause is a break or a tightest window
 * @typedef {{facts: string, entries: Entry[], scene?: Scene}} View
 * @typedef {CanvasRenderingContext2D} Pen
 */

// As in drawing.h.
const [BLOCK, SHADE, OUTLINE, PLACE, DOT, RING, , DASHES] = Array(8).keys();
const [, COAT_SHADE, COAT_LINE] = Array(3).keys();
const TICKS_A_SECOND = 60, MAX_ZOOM = 32, RING_RADIUS = 9, SHADE_ALPHA = 0.35;
/** @type {Record<string, string>} */
const TONES = {error: '#ff5d52', warning: '#ffb02e', note: '#8e9bb3'};

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
function part(id, type) {
    const element = document.getElementById(id);
    if (!(element instanceof type))
        throw new TypeError(`the page lacks ${id}`);
    return element;
}

/** @param {string} id */
const block = id => part(id, HTMLElement);
const stage = block('stage'), filter = part('filter', HTMLInputElement);
const chooser = part('route', HTMLSelectElement), slider = part('tick', HTMLInputElement);
const links = Array.from(block('maps').querySelectorAll('a'));

/** @type {Scene} */
let scene;
/** @type {Entry[]} */
let entries = [];
/** @type {Route | undefined} the one that is chosen */
let route;
/** @type {Rect | undefined} the place that an entry has led to */
let spotlight;
/** @type {Set<string>} the names of the layers that are off, which last from map to map */
const off = new Set();
/** @type {Map<string, number[]>} */
const unpacked = new Map();
/** The map's point in the middle of the stage, and screen pixels for each of the map's. */
const camera = {x: 0, y: 0, zoom: 1};
let tick = 0, playing = false, lastFrame = 0, frame = 0, groundIsStale = true;

/**
 * Reads what packing.c writes: records of `size` numbers, whose first two are steps from the last.
 * @param {string} text
 * @param {number} size
 */
function unpack(text, size) {
    const letters = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
    const known = unpacked.get(text), numbers = known || [];
    for (let i = 0, bits = 0, weight = 1; !known && i < text.length; i++) {
        const letter = letters.indexOf(text[i]), count = numbers.length;
        bits += letter % 32 * weight;
        weight *= 32;
        if (letter < 32) {
            const last = count % size < 2 && count >= size ? numbers[count - size] : 0;
            numbers.push(last + (bits % 2 ? (1 - bits) / 2 : bits / 2));
            [bits, weight] = [0, 1];
        }
    }
    unpacked.set(text, numbers);
    return numbers;
}

/** @type {(track: string, at: number) => number[]} */
const pointAt = (track, at) => unpack(track, 2).slice(2 * Math.floor(at), 2 * Math.floor(at) + 2);
/** @type {(way: Route) => number} */
const lastTick = way => unpack(way.track, 2).length / 2 - 1;
/** @type {(id: number) => Look | undefined} */
const lookIfOn = id => scene.looks.find(look => look.id === id && !off.has(look.name));
/** @type {(rect: Rect) => Pair} */
const middle = ([x, y, w, h]) => [x + w / 2, y + h / 2];
/** @type {(rect: Rect, by: number) => Rect} */
const grown = ([x, y, w, h], by) => [x - by, y - by, w + 2 * by, h + 2 * by];
/** @type {(a: Rect, b: Rect) => boolean} */
const overlap = (a, b) => [0, 1].every(i => a[i] < b[i] + b[i + 2] && b[i] < a[i] + a[i + 2]);

// The camera

/** Where the map's 0,0 is on the stage, as of the last frame. */
const corner = {x: 0, y: 0};

/**
 * Edges fall on the screen's pixels, so that neighbours leave no seam, and nothing vanishes.
 * @type {(rect: Rect) => Rect}
 */
function onStage([x, y, w, h]) {
    /** @type {(from: number, length: number) => number} */
    const snap = (from, length) =>
        Math.round((from + length * camera.zoom) * devicePixelRatio) / devicePixelRatio;
    const left = snap(corner.x, x), top = snap(corner.y, y), least = 1 / devicePixelRatio;
    return [left, top, Math.max(least, snap(corner.x, x + w) - left),
            Math.max(least, snap(corner.y, y + h) - top)];
}

/** @type {(rect: Rect) => number} */
const zoomToFit = ([, , w, h]) => Math.min(stage.clientWidth / w, stage.clientHeight / h, MAX_ZOOM);
/** @type {() => Rect} */
const wholeMap = () => [0, 0, ...scene.size];
/** @type {(event: MouseEvent) => Pair} from the middle of the stage */
const offsetOf = event =>
    [event.offsetX - stage.clientWidth / 2, event.offsetY - stage.clientHeight / 2];

/** @type {(x: number, y: number, zoom: number) => void} */
function aim(x, y, zoom) {
    camera.x = Math.max(0, Math.min(x, scene.size[0]));
    camera.y = Math.max(0, Math.min(y, scene.size[1]));
    camera.zoom = zoom;
    redraw(true);
}

/** @type {(rect: Rect) => void} */
const lookAt = rect => aim(...middle(rect), zoomToFit(rect));
/** @type {(dx: number, dy: number) => void} */
const pan = (dx, dy) => aim(camera.x + dx / camera.zoom, camera.y + dy / camera.zoom, camera.zoom);

/** @type {(factor: number, about?: Pair) => void} */
function zoomBy(factor, [dx, dy] = [0, 0]) {
    const zoom = Math.max(zoomToFit(wholeMap()) / 2, Math.min(camera.zoom * factor, MAX_ZOOM));
    const shift = 1 / camera.zoom - 1 / zoom;
    aim(camera.x + dx * shift, camera.y + dy * shift, zoom);
}

/**
 * Shows a place with a few jumps' room around it, and without more of the outside than need be.
 * @type {(rect: Rect) => void}
 */
function closeIn(rect) {
    const zoom = Math.max(zoomToFit(grown(rect, 7 * scene.actor[1])), zoomToFit(wholeMap()));
    const [x, y] = [stage.clientWidth, stage.clientHeight].map((room, i) => {
        const half = Math.min(room / zoom, scene.size[i]) / 2;
        return Math.max(half, Math.min(middle(rect)[i], scene.size[i] - half));
    });
    aim(x, y, zoom);
}

// Drawing

/** @type {(id: string) => Pen} */
function freshPen(id) {
    const canvas = part(id, HTMLCanvasElement);
    canvas.width = stage.clientWidth * devicePixelRatio;
    canvas.height = stage.clientHeight * devicePixelRatio;
    const pen = /** @type {Pen} */ (canvas.getContext('2d'));
    pen.scale(devicePixelRatio, devicePixelRatio);
    return Object.assign(pen, {font: '600 12px system-ui, sans-serif', lineJoin: 'round'});
}

/** @type {(pen: Pen, layer: Layer) => void} */
function drawLayer(pen, {look, coat, grain, rects}) {
    const shown = lookIfOn(look), numbers = unpack(rects, 4), {clientWidth, clientHeight} = stage;
    if (!shown)
        return;
    pen.fillStyle = shown.colour;
    pen.globalAlpha = coat === COAT_SHADE ? SHADE_ALPHA : 1;
    for (let i = 0; i < numbers.length; i += 4) {
        const [x, y, w, h] = onStage([numbers[i] * grain, numbers[i + 1] * grain,
                                      numbers[i + 2] * grain, numbers[i + 3] * grain]);
        if (x > clientWidth || y > clientHeight || x + w < 0 || y + h < 0)
            continue;
        if (coat === COAT_LINE)
            pen.fillRect(x, y + Math.min(h, camera.zoom) - 2, w, Math.max(0, h - camera.zoom) + 3);
        else
            pen.fillRect(x, y, w, h);
    }
    pen.globalAlpha = 1;
}

/** @type {(pen: Pen, shape: number, colour: string, rect: Rect, to?: Rect) => void} */
function drawShape(pen, shape, colour, rect, to = undefined) {
    pen.save();
    pen.fillStyle = pen.strokeStyle = colour;
    pen.lineWidth = [PLACE, DOT, RING, DASHES].includes(shape) ? 2 : 1;
    pen.setLineDash(shape === DASHES ? [5, 5] : []);
    pen.beginPath();
    if (shape === OUTLINE || shape === PLACE)
        pen.rect(...grown(rect, pen.lineWidth / 2));
    else if (shape === DOT || shape === RING)
        pen.arc(...middle(rect), shape === DOT ? 0.5 : RING_RADIUS, 0, 2 * Math.PI);
    else if (to)
        [rect, to].forEach(end => pen.lineTo(...middle(end)));
    pen.stroke();
    pen.globalAlpha = shape === BLOCK ? 1 : SHADE_ALPHA;
    if ([BLOCK, SHADE, PLACE].includes(shape))
        pen.fillRect(...rect);
    pen.restore();
}

/** @type {(figure: Figure) => boolean} what the chosen route has moved or taken is not */
const isInPlace = ({object}) => !(route && object && route.props.some(prop =>
    prop.object === object && (prop.mover || tick >= Number(prop.gone))));

/** @type {(pen: Pen, figure: Figure) => void} */
function drawFigure(pen, figure) {
    const look = lookIfOn(figure.look), {shape, colour, rect, to} = figure;
    if (look && isInPlace(figure))
        drawShape(pen, shape, colour || look.colour, onStage(rect), to && onStage(to));
}

/** @type {(pen: Pen, way: Route) => void} */
function drawRoute(pen, way) {
    const points = unpack(way.track, 2);
    pen.globalAlpha = route && route !== way && tick > 0 ? SHADE_ALPHA : 1;
    way.stretches.forEach(([first, id], index) => {
        const look = lookIfOn(id), [end] = way.stretches[index + 1] || [points.length / 2];
        if (!look)
            return;
        Object.assign(pen, {strokeStyle: look.colour, lineWidth: look.width}).beginPath();
        for (let at = first - 1; at < end; at++)
            pen.lineTo(corner.x + points[2 * at] * camera.zoom,
                       corner.y + (points[2 * at + 1] - way.lift) * camera.zoom);
        pen.stroke();
    });
    pen.globalAlpha = 1;
}

/**
 * Writes beside `mark` where no other tag is. Without room it writes nothing; zooming makes room.
 * @type {(pen: Pen, taken: Rect[], mark: Rect, text: string, ink: string, paper: string) => void}
 */
function drawTag(pen, taken, mark, text, ink, paper) {
    /** @type {Rect} */
    const visible = [0, 0, stage.clientWidth, stage.clientHeight];
    const w = pen.measureText(text).width + 10, h = 18, [x, y] = middle(mark);
    /** @type {(side: number[]) => Rect} */
    const beside = ([dx, dy]) => [
        Math.max(0, Math.min(x - w / 2 + dx * (mark[2] + w + 4) / 2, visible[2] - w)),
        Math.max(0, Math.min(y - h / 2 + dy * (mark[3] + h + 4) / 2, visible[3] - h)), w, h];
    const plate = [[0, -1], [1, 0], [-1, 0], [0, 1]].map(beside)
        .find(rect => !taken.some(other => overlap(rect, other)));
    if (!plate || !overlap(mark, visible))
        return;
    taken.push(plate);
    drawShape(pen, BLOCK, paper, plate);
    pen.fillStyle = ink;
    pen.fillText(text, plate[0] + 5, plate[1] + 13);
}

/** @type {(pen: Pen) => void} */
function drawFindingsAndLabels(pen) {
    /** @type {(figure: Figure) => Rect} */
    const extent = ({shape, rect}) => shape === RING
        ? grown([...middle(onStage(rect)), 0, 0], RING_RADIUS + 1) : grown(onStage(rect), 2);
    const labelled =
        scene.marks.filter(mark => mark.label && lookIfOn(mark.look) && isInPlace(mark));
    const taken = labelled.map(extent);
    for (const {group, tone, places, number} of off.has('findings') ? [] : entries) {
        const frames = group === 'Findings' ? places.map(place => grown(onStage(place), 4)) : [];
        frames.forEach(rect => drawShape(pen, OUTLINE, TONES[tone], rect));
        if (frames.length > 0)
            drawTag(pen, taken, frames[0], String(number), '#0d0f14', TONES[tone]);
    }
    for (const mark of off.has('labels') ? [] : labelled.reverse()) {
        const ink = mark.colour || /** @type {Look} */ (lookIfOn(mark.look)).colour;
        drawTag(pen, taken, extent(mark), String(mark.label), ink, '#0d0f14c0');
    }
}

/** @type {(way: Route) => Rect} */
function actorOn(way) {
    const [x, y] = pointAt(way.track, tick), [w, h] = scene.actor;
    return [x - Math.floor(w / 2), y - h, w, h];
}

/** The ground has a canvas of its own, so that playing a route need not draw it again. */
function draw() {
    corner.x = stage.clientWidth / 2 - camera.x * camera.zoom;
    corner.y = stage.clientHeight / 2 - camera.y * camera.zoom;
    if (groundIsStale) {
        const ground = freshPen('ground');
        drawShape(ground, BLOCK, '#1a1e28', onStage(wholeMap()));
        scene.layers.forEach(layer => drawLayer(ground, layer));
        groundIsStale = false;
    }
    const pen = freshPen('action');
    scene.figures.forEach(figure => drawFigure(pen, figure));
    scene.routes.filter(way => way.prominent || way === route).forEach(way => drawRoute(pen, way));
    scene.marks.forEach(figure => drawFigure(pen, figure));
    drawFindingsAndLabels(pen);
    if (spotlight)
        drawShape(pen, OUTLINE, '#ffffff', grown(onStage(spotlight), 8));
    if (!route)
        return;
    for (const {mover, gone} of route.props) {
        const [x, y] = mover && !(tick >= Number(gone)) ? pointAt(mover.track, tick) : [];
        if (mover && x !== undefined)
            drawShape(pen, BLOCK, mover.colour, onStage([x, y, ...mover.size]));
    }
    if (tick > 0)
        drawShape(pen, BLOCK, '#ffffff', grown(onStage(actorOn(route)), 1));
    slider.value = String(Math.floor(tick));
    block('clock').textContent = `tick ${slider.value}: ${pointAt(route.track, tick).join(',')}`;
    block('play').textContent = playing ? 'Pause' : 'Play';
}

/** @param {boolean} ground whether that has changed too */
function redraw(ground) {
    groundIsStale = groundIsStale || ground;
    frame = frame || requestAnimationFrame(now => {
        if (playing && route)
            seek(tick + Math.max(0, Math.min(now - lastFrame, 250)) * TICKS_A_SECOND / 1000);
        [lastFrame, frame] = [now, 0];
        if (!block('viewer').hidden)
            draw();
        if (playing)
            redraw(false);
    });
}

// Playing

/** @param {number} to a tick. The camera keeps the actor in the middle part of the stage. */
function seek(to) {
    if (!route)
        return;
    tick = Math.min(to, lastTick(route));
    playing = playing && tick < lastTick(route);
    const [x, y] = [stage.clientWidth, stage.clientHeight].map((room, i) => {
        const at = middle(actorOn(/** @type {Route} */ (route)))[i], now = i ? camera.y : camera.x;
        const half = room / camera.zoom / 2;
        const wanted = Math.max(at - half / 2, Math.min(now, at + half / 2));
        const seesTheEnd = wanted > now ? now + half >= scene.size[i] : now - half <= 0;
        return seesTheEnd ? now : wanted;
    });
    if (x !== camera.x || y !== camera.y)
        aim(x, y, camera.zoom);
    redraw(false);
}

/** @param {number} index */
function chooseRoute(index) {
    [route, tick, playing] = [scene.routes[index], 0, false];
    chooser.value = String(index);
    slider.max = String(route ? lastTick(route) : 0);
    redraw(false);
}

/** Starts shortly before the route's line does, which for a break is late. */
function togglePlay() {
    if (!route)
        return;
    [playing, lastFrame] = [!playing, performance.now()];
    if (playing && (tick === 0 || tick >= lastTick(route))) {
        tick = Math.max(0, (route.stretches[0] || [0])[0] - TICKS_A_SECOND / 2);
        if (scene.actor[1] * camera.zoom < 8)
            closeIn(actorOn(route));
    }
    seek(tick);
}

// The lists

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {HTMLElement} parent
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 */
function add(parent, tag, properties) {
    return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

/** @type {(element: Element, within: string) => void} */
function makeCurrent(element, within) {
    block(within).querySelectorAll('[aria-current]')
        .forEach(old => old.removeAttribute('aria-current'));
    element.setAttribute('aria-current', 'true');
}

/** @type {(entry: Entry, index: number) => void} each click leads to its next stop */
function listEntry({group, tone, text, places, cause, number, route: way}, index) {
    if (index === 0 || entries[index - 1].group !== group)
        add(block('entries'), 'h3', {textContent: group});
    const row = add(block('entries'), 'div', {className: `entry ${tone}`});
    const stops = cause ? [cause, ...places] : places;
    const leads = stops.length > 0 && !block('viewer').hidden;
    const textContent = number ? `${number}. ${text}` : text;
    const words = add(row, leads ? 'button' : 'span', {textContent});
    let clicks = 0;
    words.onclick = !leads ? null : () => {
        makeCurrent(row, 'entries');
        chooseRoute(way === undefined ? Number(chooser.value) : way);
        const stop = stops[clicks++ % stops.length];
        spotlight = stop === cause ? undefined : stop;
        closeIn(stop);
    };
    if (way !== undefined)
        add(row, 'button', {textContent: 'Play'}).onclick = () => {
            makeCurrent(row, 'entries');
            spotlight = undefined;
            chooseRoute(way);
            togglePlay();
        };
}

/** @type {(name: string, colour: string) => void} */
function listLayer(name, colour) {
    const label = add(block('layers'), 'label', {});
    const box = add(label, 'input', {type: 'checkbox', checked: !off.has(name)});
    box.style.accentColor = colour;
    label.append(name);
    box.onchange = () => {
        off[box.checked ? 'delete' : 'add'](name);
        redraw(true);
    };
}

/** @type {(link: HTMLAnchorElement) => string} */
const hashOf = link => `#${encodeURIComponent(link.title)}`;

/** @param {HTMLAnchorElement} link a row of the list */
function openMap(link) {
    /** @type {View} */
    const view = JSON.parse(String(/** @type {Element} */ (link.nextElementSibling).textContent));
    makeCurrent(link, 'maps');
    link.scrollIntoView({block: 'nearest'});
    [entries, spotlight, route, playing] = [view.entries, undefined, undefined, false];
    unpacked.clear();
    [block('entries'), block('layers'), chooser].forEach(list => list.replaceChildren());
    block('map').hidden = false;
    block('viewer').hidden = block('picture').hidden = !view.scene;
    block('name').textContent = link.title;
    block('facts').textContent = view.facts;
    part('picture', HTMLAnchorElement).href = link.href;
    entries.forEach(listEntry);
    if (!view.scene)
        return;
    scene = view.scene;
    for (const {name, colour} of scene.looks)
        listLayer(name, colour);
    ['findings', 'labels'].forEach(name => listLayer(name, TONES.note));
    const grain = Math.max(1, ...scene.layers.map(layer => layer.grain));
    if (grain > 1)
        block('facts').append(` To keep the page small, some detail is in ${grain} px squares.`);
    const options = scene.routes.map(({name}, index) => new Option(name, String(index)));
    chooser.append(...options.reverse());
    block('player').hidden = options.length === 0;
    const first = entries.find(entry => entry.route !== undefined);
    chooseRoute(first ? Number(first.route) : 0);
    lookAt(wholeMap());
}

function applyFilter() {
    const words = filter.value.toLowerCase().split(/\s+/);
    let shown = 0;
    for (const link of links) {
        const text = `${link.title} ${link.textContent}`.toLowerCase();
        link.hidden = !words.every(word => text.includes(word));
        shown += Number(!link.hidden);
    }
    block('shown').textContent =
        shown < links.length ? `${shown} of ${links.length} shown` : 'Worst first';
}

/** @type {Record<string, () => void>} */
const KEYS = {
    'ArrowLeft': () => pan(-80, 0), 'ArrowRight': () => pan(80, 0),
    'ArrowUp': () => pan(0, -80), 'ArrowDown': () => pan(0, 80),
    '+': () => zoomBy(2), '=': () => zoomBy(2), '-': () => zoomBy(1 / 2),
    '0': () => lookAt(wholeMap()), ' ': togglePlay,
};

stage.addEventListener('keydown', event => {
    if (event.key in KEYS && !event.ctrlKey && !event.metaKey && !event.altKey) {
        event.preventDefault();
        KEYS[event.key]();
    }
});
stage.addEventListener('wheel', event => {
    event.preventDefault();
    zoomBy(2 ** (-event.deltaY / (event.deltaMode ? 8 : 240)), offsetOf(event));
}, {passive: false});
stage.addEventListener('pointerdown', event => stage.setPointerCapture(event.pointerId));
stage.addEventListener('pointermove', event => {
    if (stage.hasPointerCapture(event.pointerId))
        pan(-event.movementX, -event.movementY);
    const [dx, dy] = offsetOf(event);
    block('pointer').textContent =
        [camera.x + dx / camera.zoom, camera.y + dy / camera.zoom].map(Math.floor).join(',');
});
block('larger').onclick = KEYS['+'];
block('smaller').onclick = KEYS['-'];
block('whole').onclick = KEYS['0'];
block('play').onclick = togglePlay;
chooser.onchange = () => chooseRoute(Number(chooser.value));
slider.oninput = () => seek(Number(slider.value));
filter.oninput = applyFilter;
for (const link of links)
    link.onclick = event => {
        event.preventDefault();
        history.pushState(null, '', hashOf(link));
        openMap(link);
    };
const openNamedMap = () => openMap(links.find(link => hashOf(link) === location.hash) || links[0]);
window.onpopstate = openNamedMap;
applyFilter();
openNamedMap();
new ResizeObserver(() => redraw(true)).observe(stage);
