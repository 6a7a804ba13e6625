// What page.sh does in a browser: `node page.js SCENARIO` works on page.html as a user would.
'use strict';

const assert = require('assert').strict;
const {existsSync} = require('fs');
const {Browser} = require('./browser.js');

const browser = new Browser();
const text = async selector => (await browser.texts(selector)).join('|');
const SOLID = 0x4b5468, TRAP = 0xe15cff, DOOR = 0xc2a13a, LIFT = 0x3f93a8;
const BREAK = 0x4df0ff, TIGHTEST = 0xff3d71;

/** The map's own x and y under a point of the window, as the page shows them. */
async function placeUnder(at) {
    await browser.mouse('mouseMoved', at);
    return (await text('#pointer')).split(',').map(Number);
}

/** How many pixels of a canvas have a colour, thin lines aside, and their middle in the window. */
function pixels(id, colour) {
    return browser.call((canvasId, wanted) => {
        const canvas = document.getElementById(canvasId), {width, height} = canvas;
        const copy = new OffscreenCanvas(width, height).getContext('2d');
        copy.drawImage(canvas, 0, 0);
        const data = new DataView(copy.getImageData(0, 0, width, height).data.buffer);
        const matches = i => data.getUint32(4 * i) === wanted * 256 + 255;
        let count = 0, x = 0, y = 0;
        for (let i = 0; i < width * (height - 1); i++)
            if (matches(i) && matches(i + width))
                [count, x, y] = [count + 1, x + i % width, y + Math.floor(i / width)];
        const {left, top} = canvas.getBoundingClientRect();
        return {count, at: {x: Math.round(left + x / count), y: Math.round(top + y / count)}};
    }, id, colour);
}

function assertNear(found, wanted, slack) {
    assert(found.every((value, i) => Math.abs(value - wanted[i]) <= slack), `${found}: ${wanted}`);
}

async function assertDrawnAt(id, colour, place, slack) {
    assertNear(await placeUnder((await pixels(id, colour)).at), place, slack);
}

async function playToTheEnd(entry) {
    await browser.call(words => Array.from(document.querySelectorAll('.entry'))
        .find(row => row.textContent.includes(words)).lastChild.click(), entry);
    while (await text('#play') === 'Pause');
}

const scenarios = {
    async list() {
        assert.equal(await text('#maps span'), 'd-damaged.png|c-walled.png|b-speck.png|a-good.png');
        assert.equal(await text('#maps b'), 'ERROR|FAIL|PASS|PASS');
        assert.match(await text('.entry'), /d-damaged.png: .*PNG/);
        assert.deepEqual(await browser.texts('#stage'), []);
        await browser.click('#filter');
        await browser.send('Input.insertText', {text: 'Pass'});
        assert.equal(await text('#maps span'), 'b-speck.png|a-good.png');
        await browser.send('Input.insertText', {text: ' good'});
        assert.equal(await text('#shown'), '1 of 4 shown');
        await browser.click('#maps a', 'good');
        assert.equal(await text('#name'), 'maps/a-good.png');
        await browser.open('page.html', await browser.call(() => location.hash));
        assert.equal(await text('#name'), 'maps/a-good.png');
    },

    async picture() {
        const middle = await browser.find('#stage'), aside = {x: middle.x + 100, y: middle.y + 100};
        assertNear(await placeUnder(middle), [100, 50], 1);
        // The floor of 200x10 and the block of 20x20, less the line that is drawn on them.
        await assertDrawnAt('ground', SOLID, [102, 92], 1);
        const before = await placeUnder(aside);
        await browser.mouse('mouseWheel', aside, {deltaX: 0, deltaY: -240});
        assertNear(await placeUnder(aside), before, 1);
        assertNear(await placeUnder(middle), [(100 + before[0]) / 2, (50 + before[1]) / 2], 1);
        await browser.drag(aside, middle);
        assertNear(await placeUnder(middle), before, 1);
        await browser.click('#whole');
        assertNear(await placeUnder(aside), before, 1);
        await browser.click('#layers label', 'solid');
        assert.equal((await pixels('ground', SOLID)).count, 0);
        await browser.click('#layers label', 'solid');
        assert((await pixels('ground', SOLID)).count > 10000);
    },

    async finding() {
        await browser.click('.entry button', 'softlock');
        assertNear(await placeUnder(await browser.find('#stage')), [15020, 130], 5);
        assert((await pixels('ground', TRAP)).count > 100);
        await assertDrawnAt('ground', TRAP, [15020, 240], 2);
        assert.equal(await text('#clock'), 'tick 0: 14800,100');
        await playToTheEnd('softlock');
        assert.match(await text('#clock'), /: 150\d\d,240$/);
    },

    async answers() {
        assert.equal(await text('#maps span'), 'c-broken.png|b-tight.png|a-easy.png');
        await browser.click('#layers label', 'labels');
        await browser.click('.entry button', 'goal-unreachable');
        await assertDrawnAt('action', BREAK, [220, 120], 20);
        await playToTheEnd('goal-unreachable');
        assert.match(await text('#clock'), /: 2[78]\d,1[45]\d$/);
        await browser.click('#maps a', 'tight');
        assert.match(await text('.entry'), /the tightest window is 1 tick/);
        await assertDrawnAt('action', TIGHTEST, [210, 115], 20);
    },

    async props() {
        await assertDrawnAt('action', DOOR, [124, 45], 3);
        await assertDrawnAt('action', LIFT, [20, 13], 4);
        await playToTheEnd('goal exit');
        const ticks = parseInt((await text('#clock')).slice('tick '.length));
        assert.equal((await pixels('action', DOOR)).count, 0);
        await assertDrawnAt('action', LIFT, [20 + ticks, 13], 4);
    },

    async names() {
        const name = '<img src=x onerror=alert(1)> "é" & #1 %41<!--';
        assert.equal((await browser.texts('#maps span'))[0], `${name}.png`);
        assert.equal(await text('#name'), `maps/${name}.png`);
        assert.match(await text('.entry'), /item <\/script><b>: reachable/);
        assert.deepEqual(await browser.texts('img, main b'), []);
        const link = await browser.call(() => document.getElementById('picture').pathname);
        assert(existsSync(`out/${decodeURIComponent(link.split('/').pop())}`));
    },

    async baseline() {
        assert.equal(await text('#maps b'), 'FAIL|KNOWN');
        assert.match(await text('#totals'), /1 worse, 0 better, 1 unchanged/);
        assert.equal((await browser.texts('h3'))[0], 'Worse than in the baseline');
        assert.equal((await browser.texts('.entry button'))[0],
                     'goal \'exit\' was reachable, and is now unreachable');
    },
};

async function main() {
    await browser.open('page.html');
    await scenarios[process.argv[2]]();
    assert.deepEqual(browser.complaints, []);
    assert.deepEqual(browser.requests.filter(url => !/^file:.*\/page.html/.test(url)), []);
}

main().catch(error => {
    console.log(error.stack, browser.complaints);
    process.exitCode = 1;
}).finally(() => browser.close());
