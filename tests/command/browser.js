// Drives headless Chromium by its DevTools protocol, over a pipe. CHROMIUM names the program.
'use strict';

const {spawn} = require('child_process');
const {resolve} = require('path');
const {pathToFileURL} = require('url');

function launch(profile) {
    const flags = [
        '--headless', '--disable-gpu', '--no-first-run', '--remote-debugging-pipe',
        '--disable-background-networking', '--disable-component-update', '--disable-sync',
        '--disable-quic', '--disable-dev-shm-usage', '--host-resolver-rules=MAP * ~NOTFOUND',
        `--user-data-dir=${profile}`,
    ];
    // Chromium refuses to start as root with its sandbox on.
    if (process.getuid && process.getuid() === 0)
        flags.push('--no-sandbox');
    return spawn(process.env.CHROMIUM, flags, {stdio: ['ignore', 'ignore', 2, 'pipe', 'pipe']});
}

class Browser {
    constructor() {
        this.child = launch(resolve('profile'));
        this.waiting = new Map();
        this.sent = 0;
        this.requests = [];
        this.complaints = [];
        let unread = '';
        this.child.stdio[4].setEncoding('utf8').on('data', text => {
            const messages = (unread + text).split('\0');
            unread = messages.pop();
            messages.forEach(message => this.receive(JSON.parse(message)));
        });
        this.ended = new Promise(done => this.child.on('exit', done));
        this.ended.then(() => this.waiting.forEach(answer => answer({error: 'Chromium ended'})));
    }

    receive(message) {
        const {id, method, params} = message, answer = this.waiting.get(id || method);
        if (answer)
            answer(message);
        if (method === 'Network.requestWillBeSent')
            this.requests.push(params.request.url);
        if (['Runtime.exceptionThrown', 'Log.entryAdded', 'Page.javascriptDialogOpening']
            .includes(method))
            this.complaints.push(JSON.stringify(params));
    }

    /** The answer to the command with this number, or the next event with this name. */
    async next(key) {
        const {result, error} = await new Promise(answer => this.waiting.set(key, answer));
        if (error)
            throw new Error(JSON.stringify(error));
        return result;
    }

    send(method, params = {}) {
        const message = {id: ++this.sent, method, params, sessionId: this.session};
        this.child.stdio[3].write(`${JSON.stringify(message)}\0`);
        return this.next(message.id);
    }

    async open(file, hash = '', width = 1440, height = 900) {
        this.session = undefined;
        const {targetId} = await this.send('Target.createTarget', {url: 'about:blank'});
        const tab = await this.send('Target.attachToTarget', {targetId, flatten: true});
        this.session = tab.sessionId;
        for (const domain of ['Page', 'Runtime', 'Network', 'Log'])
            await this.send(`${domain}.enable`);
        await this.send('Emulation.setDeviceMetricsOverride',
                        {width, height, deviceScaleFactor: 1, mobile: false});
        await Promise.all([this.next('Page.loadEventFired'),
                           this.send('Page.navigate', {url: pathToFileURL(file).href + hash})]);
    }

    /** Calls a function in the page, once what is due has been drawn. */
    async call(action, ...values) {
        const expression = `new Promise(requestAnimationFrame)
            .then(() => new Promise(requestAnimationFrame))
            .then(() => (${action})(...${JSON.stringify(values)}))`;
        const {result, exceptionDetails} = await this.send(
            'Runtime.evaluate', {expression, awaitPromise: true, returnByValue: true});
        if (exceptionDetails)
            throw new Error(result.description);
        return result.value;
    }

    /** The text of each visible element that a selector finds. */
    texts(selector) {
        return this.call(wanted => Array.from(document.querySelectorAll(wanted))
            .filter(element => element.offsetParent).map(element => element.textContent), selector);
    }

    /** The middle of the first element that a selector finds and that has this text in it. */
    find(selector, text = '') {
        return this.call((wanted, words) => {
            const element = Array.from(document.querySelectorAll(wanted))
                .find(each => each.textContent.includes(words));
            element.scrollIntoView({block: 'nearest'});
            const {x, y, width, height} = element.getBoundingClientRect();
            return {x: Math.round(x + width / 2), y: Math.round(y + height / 2)};
        }, selector, text);
    }

    mouse(type, at, more = {}) {
        return this.send('Input.dispatchMouseEvent', {type, ...at, ...more});
    }

    async drag(from, to) {
        const button = {button: 'left', clickCount: 1};
        await this.mouse('mouseMoved', from);
        await this.mouse('mousePressed', from, button);
        await this.mouse('mouseMoved', to, button);
        await this.mouse('mouseReleased', to, button);
    }

    async click(selector, text) {
        const at = await this.find(selector, text);
        await this.drag(at, at);
    }

    async close() {
        this.session = undefined;
        this.send('Browser.close').catch(() => {});
        await this.ended;
    }
}

module.exports = {Browser};
