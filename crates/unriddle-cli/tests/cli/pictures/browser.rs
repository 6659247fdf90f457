//! The replay page in headless Chromium, driven through the DevTools protocol on a pipe.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{HOOK_WON, SCRIPT, drawn, hook_titled};

/// Chromium reads commands from descriptor 3 and answers on 4.
const LAUNCH: &str = "exec timeout 120 chromium --headless --no-sandbox --disable-gpu \
    --disable-quic --no-first-run --disable-background-networking --disable-component-update \
    --disable-sync --remote-debugging-pipe --user-data-dir=\"$1\" 3<&0 4>&1 </dev/null >/dev/null";

struct Browser {
    child: Child,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    calls: u64,
    events: Vec<Value>,
    folder: TempDir,
}

impl Browser {
    fn open(page: &[u8]) -> (Self, String) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("replay.html");
        fs::write(&path, page).unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", LAUNCH, "sh"]).arg(folder.path().join("profile"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let replies = BufReader::new(child.stdout.take().unwrap());
        let mut browser = Self { child, replies, session: None, calls: 0, events: vec![], folder };
        let target = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attach = json!({"targetId": target["targetId"], "flatten": true});
        browser.session = Some(browser.call("Target.attachToTarget", attach)["sessionId"].take());
        for domain in ["Page", "Network", "Runtime", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        let url = format!("file://{}", browser.folder.path().join("replay.html").display());
        browser.call("Page.navigate", json!({"url": url}));
        browser.wait_until("location.protocol == 'file:' && document.readyState == 'complete'");
        (browser, url)
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut message = json!({"id": self.calls, "method": method, "params": params});
        if let Some(session) = &self.session {
            message["sessionId"] = session.clone();
        }
        write!(self.child.stdin.as_ref().unwrap(), "{message}\0").unwrap();
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            assert_eq!(bytes.pop(), Some(0), "`chromium` is missing, or has ended");
            let mut reply: Value = serde_json::from_slice(&bytes).unwrap();
            if reply["id"] == self.calls {
                assert!(reply["error"].is_null(), "{method}: {reply}");
                return reply["result"].take();
            }
            self.events.push(reply);
        }
    }

    fn value(&mut self, expression: &str) -> Value {
        let params = json!({"expression": expression, "returnByValue": true});
        self.call("Runtime.evaluate", params)["result"]["value"].take()
    }

    /// Chromium's own time limit ends a wait that is in vain.
    fn wait_until(&mut self, condition: &str) {
        while self.value(condition) != true {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
    }

    fn press(&mut self, key: &str) {
        for kind in ["keyDown", "keyUp"] {
            self.call("Input.dispatchKeyEvent", json!({"type": kind, "key": key}));
        }
    }

    fn scene(&mut self) -> Value {
        self.value("document.getElementById('scene').outerHTML")
    }

    /// The words of the page that can be seen.
    fn words(&mut self) -> String {
        self.value("document.body.innerText").as_str().unwrap().to_owned()
    }

    fn events(&self, method: &str) -> Vec<&Value> {
        let events = self.events.iter().filter(|event| event["method"] == method);
        events.map(|event| &event["params"]).collect()
    }
}

impl Drop for Browser {
    /// Chromium ends when its pipe is closed.
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        let _ = self.child.wait();
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_page_steps_to_the_win_asks_for_nothing_and_keeps_a_title_as_text() {
    let page = drawn(&["show", "--answer", HOOK_WON], &hook_titled(SCRIPT), "html", 0);
    let (mut browser, url) = Browser::open(&page);
    assert_eq!(browser.value("document.title"), SCRIPT);
    assert_eq!(browser.value("document.querySelector('h1').textContent"), SCRIPT);
    assert_eq!(browser.value("document.querySelectorAll('h1 *, img').length"), 0);

    // The run is: forward, F1, forward, right, F1, forward.
    let mut scenes = vec![browser.scene()];
    for slot in [1, 3, 1, 2, 3, 1] {
        assert!(!browser.words().contains("Solved"));
        browser.press("ArrowRight");
        let scene = browser.scene();
        assert!(!scenes.contains(&scene) && browser.words().contains(&format!("F1 slot {slot}")));
        scenes.push(scene);
    }
    assert!(browser.words().contains("Solved in 3 slots"));
    let calls =
        "[...document.querySelectorAll('#frame [aria-label*=\":\"]')].map(g => g.ariaLabel)";
    assert_eq!(browser.value(calls), json!(["F1:3", "F1:3", "F1:1"]));

    for (key, frame) in [("ArrowRight", 6), ("ArrowLeft", 5), ("Home", 0), ("End", 6)] {
        browser.press(key);
        assert_eq!(browser.scene(), scenes[frame], "{key}");
    }
    let slide = "slider.value = 2; slider.dispatchEvent(new Event('input'))";
    for (action, frame) in [(slide, 2), ("step.click()", 3), ("back.click()", 2)] {
        browser.value(action);
        assert_eq!(browser.scene(), scenes[frame], "{action}");
    }
    let toggle = "[0, 1].map(() => (play.click(), play.textContent))";
    assert_eq!(browser.value(toggle), json!(["Pause", "Play"]));
    browser.press(" ");
    browser.wait_until("play.textContent == 'Play'");
    assert_eq!(browser.scene(), scenes[6]);

    let requests = browser.events("Network.requestWillBeSent");
    assert_eq!(Vec::from_iter(requests.iter().map(|it| &it["request"]["url"])), [&json!(url)]);
    // A request that the page's policy refused would be in the log.
    for trouble in ["Log.entryAdded", "Runtime.exceptionThrown"] {
        assert_eq!(browser.events(trouble), Vec::<&Value>::new());
    }
}
