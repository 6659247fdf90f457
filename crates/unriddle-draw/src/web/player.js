"use strict";
(() => {
  const byId = (id) => document.getElementById(id);
  const [slider, play, lasting, verdict] = ["slider", "play", "lasting", "verdict"].map(byId);
  const pieces = [...byId("pieces").children];
  const copies = (numbers) => numbers.map((number) => pieces[number].cloneNode(true));

  // A frame lists pieces by number, and runs of the previous frame's pieces as [start, length].
  let before = [];
  const frames = JSON.parse(byId("frames").textContent).map(([caption, delay, added, runs]) => {
    const expand = (run) => (Array.isArray(run) ? before.slice(run[0], run[0] + run[1]) : run);
    before = runs.flatMap(expand);
    return { caption, delay, added, shapes: before };
  });
  const last = frames.length - 1;
  let current = 0;
  let timer = null;

  function show(index) {
    current = Math.max(0, Math.min(last, index));
    // The lasting layer has one group for each frame so far.
    while (lasting.childElementCount > current + 1) lasting.lastChild.remove();
    for (let next = lasting.childElementCount; next <= current; next++) {
      lasting.appendChild(lasting.ownerDocument.createElementNS(lasting.namespaceURI, "g"))
        .append(...copies(frames[next].added));
    }
    byId("frame").replaceChildren(...copies(frames[current].shapes));
    byId("caption").textContent = frames[current].caption;
    slider.value = current;
    if (verdict) verdict.style.visibility = current === last ? "visible" : "hidden";
  }

  function pause() {
    clearTimeout(timer);
    timer = null;
    play.textContent = "Play";
  }

  function run(index) {
    show(index);
    if (current === last) return pause();
    play.textContent = "Pause";
    timer = setTimeout(() => run(current + 1), frames[current].delay / byId("speed").value);
  }

  function jump(index) {
    pause();
    show(index);
  }

  const actions = {
    " ": () => (timer === null ? run(current === last ? 0 : current + 1) : pause()),
    ArrowLeft: () => jump(current - 1),
    ArrowRight: () => jump(current + 1),
    Home: () => jump(0),
    End: () => jump(last),
  };
  play.onclick = actions[" "];
  byId("back").onclick = actions.ArrowLeft;
  byId("step").onclick = actions.ArrowRight;
  slider.oninput = () => jump(Number(slider.value));
  document.addEventListener("keydown", (event) => {
    const isForOthers = event.altKey || event.ctrlKey || event.metaKey || event.target.id === "speed";
    if (isForOthers || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]();
  });
  // Some browsers click the button in focus when the space bar comes up.
  document.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
  slider.max = last;
  show(0);
})();
