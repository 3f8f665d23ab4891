document.addEventListener("click", (event) => {
  const step = event.target.closest("summary[data-at]");
  const video = step?.closest(".case").querySelector("video");
  if (!video) return;
  video.preload = "auto";
  video.currentTime = step.dataset.at / 1000;
});
document.addEventListener(
  "toggle",
  ({ target }) => {
    const video = target.open && target.querySelector("video");
    if (video) video.preload = "auto";
  },
  true,
);
