/** Shows one of its figures at a time, under buttons and a slider to move between them. */
class StepPlayer extends HTMLElement {
  connectedCallback() {
    const frames = [...this.querySelectorAll("figure")];
    if (frames.length < 2 || this.querySelector("nav")) return;
    const last = frames.length - 1;
    const slider = Object.assign(document.createElement("input"), { type: "range", max: `${last}`, value: "0" });
    slider.ariaLabel = "Step";
    const place = document.createElement("output");

    /** @param {number} wanted */
    const show = (wanted) => {
      const shown = Math.max(0, Math.min(last, wanted));
      frames.forEach((frame, index) => (frame.hidden = index !== shown));
      slider.value = `${shown}`;
      slider.ariaValueText = frames[shown]?.querySelector("figcaption")?.textContent ?? null;
      place.value = `${shown} / ${last}`;
    };
    /** @param {string} text @param {number} change */
    const button = (text, change) => {
      const made = Object.assign(document.createElement("button"), { type: "button", textContent: text });
      made.addEventListener("click", () => show(slider.valueAsNumber + change));
      return made;
    };

    const controls = document.createElement("nav");
    controls.ariaLabel = "Steps";
    controls.append(button("Back", -1), button("Next", 1), slider, place);
    slider.addEventListener("input", () => show(slider.valueAsNumber));
    controls.addEventListener("keydown", ({ key, target }) => {
      const change = Number(key === "ArrowRight") - Number(key === "ArrowLeft");
      if (change !== 0 && target !== slider) show(slider.valueAsNumber + change);
    });
    frames[0]?.before(controls);
    show(0);
  }
}

customElements.define("step-player", StepPlayer);
