for (const figure of document.querySelectorAll("figure")) {
  figure.querySelector("button").addEventListener("click", () => {
    figure.classList.toggle("large");
    figure.scrollIntoView({ block: "nearest" });
  });
}
