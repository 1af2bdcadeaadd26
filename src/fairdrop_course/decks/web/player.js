// Sliders and menus that choose among pictures which were drawn beforehand. frames.py writes their HTML.
for (const player of document.querySelectorAll(".player")) {
  const { axes, frames, files } = JSON.parse(player.querySelector("script").textContent);
  const controls = [...player.querySelectorAll("input, select")];
  const picture = player.querySelector("img");
  const caption = player.querySelector("figcaption");
  const fetched = new Map();

  const setting = () => controls.map((control) => Number(control.value));
  const frameAt = (stops) => frames[stops.reduce((index, stop, i) => index * axes[i].stops.length + stop, 0)];

  // Fetch what one move of any control can reach, so that a drag never waits.
  const fetchNeighbours = () => {
    axes.forEach((axis, moved) => {
      for (const stop of axis.stops.keys()) {
        const address = files[frameAt(setting().with(moved, stop)).file];
        if (!address || address.startsWith("data:") || fetched.has(address)) continue;
        fetched.set(address, Object.assign(new Image(), { src: address, onerror: () => fetched.delete(address) }));
      }
    });
  };

  // A browser shows the old picture until the new one has come, so player.css hides it meanwhile.
  const showPicture = (address) => {
    if (picture.getAttribute("src") === address && player.dataset.picture !== "missing") return;
    picture.src = address;
    const isHere = address.startsWith("data:") || (picture.complete && picture.naturalWidth > 0);
    player.dataset.picture = isHere ? "here" : "coming";
  };
  picture.addEventListener("load", () => (player.dataset.picture = "here"));
  picture.addEventListener("error", () => (player.dataset.picture = "missing"));

  const show = () => {
    const frame = frameAt(setting());
    if (frame.file) showPicture(files[frame.file]);
    picture.alt = frame.alt;
    player.classList.toggle("no-picture", !frame.file); // the message says why
    controls.forEach((control, i) => {
      if (control.type !== "range") return;
      control.nextSibling.textContent = axes[i].stops[control.value];
      control.setAttribute("aria-valuetext", axes[i].stops[control.value]);
    });
    const isJapanese = player.matches(":lang(ja)");
    const typed = frame.typed.map((text) => (isJapanese ? `「${text}」` : `“${text}”`)).join(isJapanese ? "" : ", ");
    const advice = isJapanese
      ? `${typed}について描いた図です。自分で入力するには、ノートブックを実行してください。`
      : `Drawn for ${typed}. To type your own, ${player.dataset.typing ?? "run the notebook"}.`;
    caption.textContent = `${frame.message} ${typed && advice}`;
  };

  caption.setAttribute("aria-live", "polite");
  player.addEventListener("input", show);
  player.addEventListener("change", fetchNeighbours);
  addEventListener("online", show);
  new IntersectionObserver(([seen]) => seen.isIntersecting && fetchNeighbours()).observe(player);
  show();
}
