// Back from a result returns to the query and its results, with the focus on that result.
// The search's own page has the query in its address, but a chapter has it only in history.state.
const remember = (search) => history.replaceState({ ...history.state, search }, "");

// `show` lists the results for what the box holds, and resolves once they are there.
export function keepSearch(box, list, show) {
  const dialog = box.closest("dialog");
  const links = () => [...list.querySelectorAll("a")];
  let isLeaving = false;

  async function restore() {
    const { query, followed, inDialog } = history.state?.search ?? {};
    if (inDialog !== Boolean(dialog)) return;
    isLeaving = false;
    box.value = query;
    if (dialog && !dialog.open) dialog.showModal();
    box.blur(); // or a phone's keyboard would cover the results
    await show();
    links()[followed]?.focus();
  }

  list.addEventListener("click", (event) => {
    const followed = links().indexOf(event.target.closest("a"));
    // With one of these keys the result opens elsewhere, and the reader stays.
    if (followed < 0 || event.ctrlKey || event.metaKey || event.shiftKey) return;
    isLeaving = true;
    remember({ query: box.value, followed, inDialog: Boolean(dialog) });
  });
  dialog?.addEventListener("close", () => {
    if (!isLeaving) remember(null);
    isLeaving = false;
  });
  // The first is for a result on the same page, and the second for a page that the browser kept.
  addEventListener("popstate", () => {
    if (history.state?.search) restore();
    else dialog?.close();
  });
  addEventListener("pageshow", ({ persisted }) => persisted && restore());
  restore();
}
