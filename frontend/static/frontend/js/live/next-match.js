/** Takes a player from a lobby or a result to the match that has just started. */

// Whoever has posted a form, such as Rematch, is already on their way.
let leaving = false;
addEventListener("submit", (event) => {
  leaving ||=
    !event.defaultPrevented &&
    event.target instanceof HTMLFormElement &&
    event.target.method === "post";
});

/** @param {string} url A start is heard of in several ways, and must lead away only once. */
export function goToNextMatch(url) {
  if (!leaving) location.assign(url);
  leaving = true;
}

/**
 * The address of the running match in which I have a seat, if the page links to one.
 * @param {ParentNode} root
 */
export function myMatchIn(root) {
  return root.querySelector("a[data-my-match]")?.getAttribute("href");
}
