"""Drives headless Chromium through its DevTools pipe, with real mouse and key events."""
import base64
import json
import os
import pathlib
import select
import shutil
import subprocess
import tempfile
import time

PATIENCE = 60
CTRL = 2
KEY_CODES = {"Enter": 13, "Escape": 27, "End": 35, "Home": 36, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}
KEY_TEXTS = {"Enter": "\r"}


class Browser:
    def __init__(self, width=1440, height=900):
        self.folder = tempfile.mkdtemp()
        their_input, self.commands = os.pipe()
        self.replies, their_output = os.pipe()

        def place_pipes():
            ends = [os.dup(their_input), os.dup(their_output)]
            os.dup2(ends[0], 3)
            os.dup2(ends[1], 4)

        flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
        flags += " disable-sync remote-debugging-pipe" + (" no-sandbox" if os.geteuid() == 0 else "")
        command = [os.environ.get("CHROMIUM", "chromium"), "--user-data-dir=" + self.folder]
        command += ["--" + flag for flag in flags.split()]
        self.process = subprocess.Popen(command, preexec_fn=place_pipes, close_fds=False, stderr=subprocess.DEVNULL)
        os.close(their_input)
        os.close(their_output)
        self.unread, self.last_id, self.session = b"", 0, {}
        self.errors, self.requests, self.loads = [], [], 0
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.call("Target.attachToTarget", targetId=target, flatten=True)
        for domain in ("Runtime", "Network", "Log", "Page"):
            self.call(domain + ".enable")
        self.resize(width, height)

    def close(self):
        os.close(self.commands)
        try:
            self.process.wait(10)
        except subprocess.TimeoutExpired:
            self.process.kill()
        shutil.rmtree(self.folder, ignore_errors=True)

    def receive(self):
        while b"\0" not in self.unread:
            assert select.select([self.replies], [], [], PATIENCE)[0], "Chromium does not answer"
            more = os.read(self.replies, 1 << 20)
            assert more, "Chromium has gone"
            self.unread += more
        message, _, self.unread = self.unread.partition(b"\0")
        return json.loads(message)

    def note(self, event):
        if event.get("method") in ("Runtime.exceptionThrown", "Log.entryAdded"):
            self.errors.append(event["params"])
        elif event.get("method") == "Network.requestWillBeSent":
            self.requests.append(event["params"]["request"]["url"])
        elif event.get("method") == "Page.loadEventFired":
            self.loads += 1

    def call(self, method, **params):
        self.last_id += 1
        message = {"id": self.last_id, "method": method, "params": params, **self.session}
        os.write(self.commands, json.dumps(message).encode() + b"\0")
        while (reply := self.receive()).get("id") != self.last_id:
            self.note(reply)
        assert "error" not in reply, reply
        return reply["result"]

    def evaluate(self, expression):
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in reply, (expression, reply)
        return reply["result"].get("value")

    def wait_for(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not self.evaluate(f"Boolean({condition})"):
            assert time.monotonic() < deadline, "never came true: " + condition
            time.sleep(0.02)

    def settle(self):
        self.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def wait_for_page(self):
        self.wait_for("document.body?.dataset.state")
        assert self.evaluate("document.body.dataset.state") == "ready", self.text("body")
        self.settle()

    def open(self, path, link=""):
        self.call("Page.navigate", url="about:blank")
        self.wait_for("location.href == 'about:blank'")
        self.call("Page.navigate", url=pathlib.Path(path).resolve(strict=True).as_uri() + link)
        self.wait_for_page()

    def resize(self, width, height):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)

    def prefer(self, scheme):
        self.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])

    def each(self, selector, expression):
        """The value of the expression for each element `e` that matches."""
        return self.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})].map(e => {expression})")

    def texts(self, selector):
        return self.each(selector, "e.textContent")

    def text(self, selector):
        return "\n".join(self.texts(selector))

    def box(self, selector):
        return self.each(selector, "e.getBoundingClientRect().toJSON()")[0]

    def spot(self, selector):
        """A point on the element, once that is in sight."""
        element = f"document.querySelector({json.dumps(selector)})"
        self.evaluate(element + ".scrollIntoView({block: 'nearest', inline: 'nearest'})")
        box = self.box(selector)
        return box["x"] + min(box["width"] / 2, 100), box["y"] + box["height"] / 2

    def mouse(self, kind, x, y, **more):
        self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, **more)

    def click(self, selector, settles=True):
        x, y = self.spot(selector)
        for kind in ("mousePressed", "mouseReleased"):
            self.mouse(kind, x, y, button="left", clickCount=1)
        if settles:
            self.settle()

    def follow(self, selector):
        """Clicks a link to another page."""
        loads = self.loads
        self.click(selector, settles=False)
        # A question that is asked while the page is being replaced gets an error.
        while self.loads == loads:
            self.note(self.receive())
        self.wait_for_page()

    def drag(self, selector, across, down):
        x, y = self.spot(selector)
        self.mouse("mousePressed", x, y, button="left", clickCount=1)
        for part in (0.25, 0.5, 1):
            self.mouse("mouseMoved", x + across * part, y + down * part, button="left", buttons=1)
        self.mouse("mouseReleased", x + across, y + down, button="left", clickCount=1)
        self.settle()

    def wheel_with_ctrl(self, selector, distance):
        self.mouse("mouseWheel", *self.spot(selector), deltaX=0, deltaY=distance, modifiers=CTRL)
        self.settle()

    def back(self):
        self.evaluate("new Promise(done => (addEventListener('hashchange', done), history.back())).then(() => 0)")
        self.settle()

    def press(self, *keys):
        for key in keys:
            event = {"key": key, "windowsVirtualKeyCode": KEY_CODES.get(key, 0)}
            text = KEY_TEXTS.get(key, key if len(key) == 1 else "")
            self.call("Input.dispatchKeyEvent", type="keyDown", text=text, **event)
            self.call("Input.dispatchKeyEvent", type="keyUp", **event)
        self.settle()

    def screenshot(self, path):
        pathlib.Path(path).write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))
