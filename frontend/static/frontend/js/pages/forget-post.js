/** On the answer to a POST: makes Back and Reload fetch the page, and not ask to send it again. */

history.replaceState(history.state, "", location.href);
