// Shows how loading goes. It is no module, so it runs even where modules cannot be loaded.

{
  const cover = document.getElementById("loading");
  const settings = JSON.parse(document.currentScript.dataset.settings);

  // A stage's words are in the page already. None puts the cover away.
  const showStage = (stage, details = "") => {
    cover.hidden = !stage;
    for (const part of cover.querySelectorAll("[data-stage]")) {
      part.hidden = !part.dataset.stage.split(" ").includes(stage);
    }
    cover.querySelector("pre").textContent = details;
  };

  for (const button of cover.querySelectorAll("button")) button.onclick = () => location.reload();
  if (location.protocol === "file:") showStage("from-disk");
  else {
    import(new URL("site.js", document.currentScript.src).href)
      .then(({ start }) => start(settings, showStage))
      .catch((error) => showStage(error instanceof TypeError ? "failed" : "broken", String(error)));
  }
}
