/** A page that comes back into view takes up a language that was chosen in the meantime. */

function catchUp() {
  const chosen = [...document.cookie.matchAll(/(?:^|; )django_language=([\w-]+)/g)].pop()?.[1];
  if (document.querySelector(`.languages [value="${chosen}"]:not([aria-current])`)) {
    location.reload();
  }
}

addEventListener("focus", catchUp);
addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
