"""A learning management system that behaves as Moodle 4.5's source does.

scorm-again checks each call against the standard. The rest follows Moodle's `mod/scorm`:

- A commit sends only what has changed since the last one, even if that one failed.
- It waits for the server. If the request fails, or the page is hidden or closing, it sends a beacon
  and says "true" whatever comes of that.
- Every request needs a session, or is sent to the login page. A commit also needs the key of the
  session that its page was made in.
- Its contents open the activity again in the same page, with the values that were last committed.
- A new attempt holds nothing, and a completed one reopens for review, without credit.
- Only files are served, not folders, in a frame that is taller than a laptop's screen.
"""

import json
from http import HTTPStatus
from itertools import count
from urllib.parse import parse_qsl, urlsplit

from support.sites import ROOT
from support.student import Student
from tinkerbook.author.site.server import Handler, SiteServer

PAGE = """<!doctype html><meta name="viewport" content="width=device-width">
<link rel="icon" href="data:,"><script src="/scorm12.js"></script>
<body style="margin:0;padding:230px 0 120px"><script>
const { given, address } = VISIT;
const Api = Scorm12API.Scorm12API ?? Scorm12API;

window.cannotWait = false;
addEventListener("beforeunload", () => (cannotWait = true));
document.addEventListener("visibilitychange", () => (cannotWait = document.hidden));

const values = {};
const lastSent = { ...given };
function post() {
  const changes = Object.entries(values).filter(([name, value]) => lastSent[name] !== value);
  const body = new URLSearchParams(changes);
  Object.assign(lastSent, values);
  try {
    if (cannotWait) throw new Error();
    const request = new XMLHttpRequest();
    request.open("POST", address, false);
    request.send(body);
    return String(request.status === 200 && request.responseText === "true");
  } catch {
    return String(navigator.sendBeacon(address, body));
  }
}

function offerApi() {
  window.API = new Api({ logLevel: 5 });
  API.loadFromFlattenedJSON(lastSent);
  const setValue = API.LMSSetValue.bind(API);
  API.LMSSetValue = (name, value) => {
    const answer = setValue(name, value);
    if (answer !== "true") console.error(`${name} cannot be ${value}`);
    else values[name] = name.includes(".score.") ? String(Number(value)) : value;
    return answer;
  };
  for (const name of ["LMSCommit", "LMSFinish"]) {
    const check = API[name].bind(API);
    API[name] = () => (check("") === "true" ? post() : "false");
  }
}
offerApi();

function openFromContents() {
  const frame = document.querySelector("iframe");
  frame.remove();
  offerApi();
  document.body.append(frame);
}
</script>
<nav style="position:fixed;inset:0 0 auto;height:60px;background:#ddd"></nav>
<iframe src="LAUNCH" style="display:block;margin:auto;width:min(714px,100%);height:680px;border:0">
</iframe>"""
SCORE, STATUS = "cmi.core.score.raw", "cmi.core.lesson_status"


class Moodle(SiteServer):
    def __init__(self):
        script = ROOT / "node_modules/scorm-again/dist/scorm12.js"
        super().__init__({"/": {"scorm12.js": script, "login.html": b"Log in"}}, handler=Requests)
        self.sessions = {}
        self.attempts = {}
        self.scores = []
        """Each score that arrived, in order."""
        self.is_down = self.is_preview = False
        self._numbers = count(1)

    def upload(self, activity, files):
        """Each upload has a path of its own."""
        self.sites = {
            path: each for path, each in self.sites.items() if f"/{activity}/" not in path
        }
        self.sites[f"/files/{activity}/{next(self._numbers)}/"] = files

    def log_in(self, page, student):
        cookies = page.context.cookies()
        if any(self.sessions.get(cookie["value"]) == student for cookie in cookies):
            return
        key = str(next(self._numbers))
        self.sessions[key] = student
        page.context.add_cookies([{"name": "session", "value": key, "url": self.origin}])

    def attempts_of(self, student, activity):
        return self.attempts.setdefault((student, activity), [{}])

    def player_page(self, key, activity):
        student = self.sessions[key]
        attempts = self.attempts_of(student, activity)
        held = attempts[-1]
        mode = "review" if held.get(STATUS) == "completed" else "normal"
        mode = "browse" if self.is_preview else mode
        given = {name: value for name, value in held.items() if "session_time" not in name} | {
            "cmi.core.student_id": student,
            "cmi.core.student_name": f"Test, {student}",
            "cmi.core.entry": "resume" if STATUS in held else "ab-initio",
            "cmi.core.lesson_mode": mode,
            "cmi.core.credit": "credit" if mode == "normal" else "no-credit",
        }
        address = f"/commit?key={key}&activity={activity}&attempt={len(attempts) - 1}"
        files = next(path for path in self.sites if f"/{activity}/" in path)
        visit = json.dumps({"given": given, "address": address})
        return PAGE.replace("VISIT", visit).replace("LAUNCH", f"{files}launch.html").encode()


class Requests(Handler):
    @property
    def key(self):
        return self.headers.get("Cookie", "").removeprefix("session=")

    def to_login(self):
        self.respond(HTTPStatus.SEE_OTHER, b"", {"Location": "/login.html"})

    def do_GET(self):
        url = urlsplit(self.path)
        if url.path != "/login.html" and self.key not in self.server.sessions:
            self.to_login()
        elif url.path == "/player":
            self.send_file(HTTPStatus.OK, "a.html", self.server.player_page(self.key, url.query))
        elif url.path.endswith("/"):
            self.respond(HTTPStatus.NOT_FOUND, b"", {})
        else:
            super().do_GET()

    def do_POST(self):
        lms, asked = self.server, dict(parse_qsl(urlsplit(self.path).query))
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        if lms.is_down:
            self.respond(HTTPStatus.SERVICE_UNAVAILABLE, b"", {})
        elif self.key not in lms.sessions:
            self.to_login()
        elif self.key != asked["key"]:
            self.respond(HTTPStatus.OK, b"", {})
        else:
            values = dict(parse_qsl(body, keep_blank_values=True))
            attempts = lms.attempts_of(lms.sessions[self.key], asked["activity"])
            attempts[int(asked["attempt"])] |= values
            lms.scores += [int(values[SCORE])] if SCORE in values else []
            self.respond(HTTPStatus.OK, b"true", {})


class Learner(Student):
    """`page` is the frame that shows the course, and `tab` the LMS's page around it all."""

    def __init__(self, moodle, tab, name, activity="week-1", *, anew=False):
        self.tab, self.attempts = tab, moodle.attempts_of(name, activity)
        self.attempts += [{}] if anew else []
        moodle.log_in(tab, name)
        tab.goto(f"{moodle.origin}/player?{activity}")
        self._enter()

    def open_from_contents(self):
        self.tab.evaluate("openFromContents()")
        self._enter()
        return self

    def _enter(self):
        tab = self.tab
        self.launch = tab.locator("iframe").element_handle().content_frame()
        frame = self.launch.locator("iframe[src]").element_handle().content_frame()
        frame.keyboard, frame.mouse, frame.context = tab.keyboard, tab.mouse, tab.context
        self.status = self.launch.locator("#status")
        super().__init__(frame, "keyboard")

    @property
    def held(self):
        """The score and the status in the gradebook, for the latest attempt."""
        return int(self.attempts[-1][SCORE]), self.attempts[-1][STATUS]

    def go_to(self, lesson):
        self.page.locator(f'a[data-lesson="{lesson.id}"]').click()
        self.page.wait_for_url(f"**/{lesson.id}/index.html")
        return self.ready()
