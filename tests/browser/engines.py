"""The system's Firefox and WebKitGTK, which Playwright cannot drive.

Each is a context manager. It opens an address, runs a script, performs WebDriver's input actions,
takes a screenshot, and lists its pages' errors. `RemotePlayer` is a person at one.
"""

import base64
import itertools
import json
import os
import re
import shutil
import signal
import socket
import subprocess
from contextlib import ExitStack, contextmanager
from functools import partial
from http.client import HTTPConnection

from websockets.sync.client import connect

from tests.site import wait_until

# Under remote control Firefox turns most of its own traffic off. These stop the rest.
_FIREFOX_PREFERENCES = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
}
# Plain WebDriver cannot read the console, so a page's errors count from our first script in it.
_RECORD_ERRORS = """if (location.host && !window.record) {
  sessionStorage.errors ??= "[]";
  window.record = (event) => sessionStorage.errors = JSON.stringify([
    ...JSON.parse(sessionStorage.errors),
    String(event.message ?? event.reason ?? event.violatedDirective),
  ]);
  for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
    addEventListener(type, record);
  }
}"""


def _program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"The browser tests need {names[0]} on the PATH. scripts/test installs it."
    return path


@contextmanager
def _running(command, home, **variables):
    """With none of the user's own settings, and ended together with its children."""
    environment = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", **variables}
    environment |= dict.fromkeys(("HOME", "TMPDIR"), str(home))
    with (home / "output").open("w") as output:
        process = subprocess.Popen(
            command, env=environment, stdout=output, stderr=output, start_new_session=True
        )
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait(timeout=20)


class Firefox(ExitStack):
    """By WebDriver BiDi."""

    def __init__(self, home):
        super().__init__()
        self.home, self.ids, self.errors = home, itertools.count(), []

    def start(self):
        (self.home / "user.js").write_text(
            "".join(
                f'user_pref("{name}", {json.dumps(value)});\n'
                for name, value in _FIREFOX_PREFERENCES.items()
            )
        )
        command = [_program("firefox-esr", "firefox"), "--headless", "--no-remote"]
        command += ["--profile", self.home, "--remote-debugging-port", "0"]
        self.enter_context(_running(command, self.home))
        output = self.home / "output"
        address = wait_until(lambda: re.search(r"(ws://\S+)\n", output.read_text()), 60)[1]
        self.socket = self.enter_context(connect(f"{address}/session", proxy=None, max_size=None))
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self.tab = self._send("browsingContext.getTree")["contexts"][0]["context"]

    def _send(self, method, **params):
        id = next(self.ids)
        self.socket.send(json.dumps({"id": id, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv(timeout=60))).get("id") != id:
            if reply["params"]["level"] == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def resize(self, width, height):
        viewport = {"width": width, "height": height}
        self._send("browsingContext.setViewport", context=self.tab, viewport=viewport)

    def go(self, url):
        self._send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, expression):
        reply = self._send(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self.tab},
            awaitPromise=False,
        )
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return json.loads(reply["result"]["value"])

    def perform(self, source):
        self._send("input.performActions", context=self.tab, actions=[source])

    def screenshot(self):
        reply = self._send("browsingContext.captureScreenshot", context=self.tab)
        return base64.b64decode(reply["data"])


class WebKit(ExitStack):
    """By plain WebDriver, on a virtual screen. Its MiniBrowser has no traffic of its own."""

    def __init__(self, home):
        super().__init__()
        self.home, self.session = home, "/session"

    def start(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        command = [_program("xvfb-run"), "--auto-servernum", "--server-args=-screen 0 1600x1100x24"]
        command += [_program("WebKitWebDriver"), f"--port={self.port}"]
        self.enter_context(_running(command, self.home, NO_AT_BRIDGE="1"))
        wait_until(self._is_listening, 60)
        self.session += "/" + self._send("POST", "", capabilities={"alwaysMatch": {}})["sessionId"]
        self.callback(self._send, "DELETE", "")

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def _send(self, method, path, **body):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request(method, self.session + path, json.dumps(body) if body else None)
        with connection.getresponse() as response:
            value = json.load(response)["value"]
        connection.close()
        assert response.status == 200, value
        return value

    @property
    def errors(self):
        return self.evaluate("JSON.parse(sessionStorage.errors)")

    def resize(self, width, height):
        across, down = self.evaluate("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self._send("POST", "/window/rect", width=width + across, height=height + down)

    def go(self, url):
        self._send("POST", "/url", url=url)

    def evaluate(self, expression):
        script = f"{_RECORD_ERRORS} return ({expression})"
        return self._send("POST", "/execute/sync", script=script, args=[])

    def perform(self, source):
        self._send("POST", "/actions", actions=[source])

    def screenshot(self):
        return base64.b64decode(self._send("GET", "/screenshot"))


# The middle of a control that is named so, in sight, uncovered and past the tap guard.
_POINT = """[...document.querySelectorAll("a, button, input")]
  .filter((control) => RegExp(%s).test(control.ariaLabel ?? control.textContent.trim()))
  .filter((control) => !control.matches("[aria-disabled=true], .sent, .opening-now *"))
  .flatMap((control) => {
    control.scrollIntoView({block: "nearest"});
    const {left, top, width, height} = control.getBoundingClientRect();
    const point = {x: Math.round(left + width / 2), y: Math.round(top + height / 2)};
    return control.contains(document.elementFromPoint(point.x, point.y)) ? [point] : [];
  })[0]"""


class RemotePlayer:
    """With a real pointer and real keys."""

    def __init__(self, browser):
        self.browser = browser

    def wait_for(self, expression):
        value = partial(self.browser.evaluate, expression)  # Its repr names the expression.
        return wait_until(value, 40)

    def sees(self, text):
        text = json.dumps(text)
        self.wait_for(
            f"document.readyState == 'complete' && document.body.innerText.includes({text})"
        )

    def press(self, name):
        point = self.wait_for(_POINT % json.dumps(f"^{name}"))
        click = [{"type": type, "button": 0} for type in ("pointerDown", "pointerUp")]
        actions = [{"type": "pointerMove", "duration": 0, **point}, *click]
        self.browser.perform({"type": "pointer", "id": "mouse", "actions": actions})

    def type(self, keys):
        actions = [{"type": type, "value": key} for key in keys for type in ("keyDown", "keyUp")]
        self.browser.perform({"type": "key", "id": "keyboard", "actions": actions})
