// The page comes with bounds for a large count. This asks for the count itself, which takes longer.

const link = document.querySelector("[data-count]");
const response = link && (await fetch(link.dataset.count));
if (response?.ok) {
  document.querySelector("#count").textContent = await response.text();
  link.remove();
}
