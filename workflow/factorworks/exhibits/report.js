// Conveniences only: the page can be read, and its files saved, without them.

// A link to a folded exhibit unfolds it.
function unfold() {
  document.getElementById(decodeURIComponent(location.hash.slice(1)))?.closest(".exhibit")?.setAttribute("open", "");
}
addEventListener("hashchange", unfold);
unfold();

addEventListener("beforeprint", () => {
  for (const exhibit of document.querySelectorAll(".exhibit")) exhibit.open = true;
});

// A CSV file is stored with gzip, and unpacked when it is asked for.
addEventListener("click", async (event) => {
  const link = event.target.closest("a[download$='.gz']");
  if (!link || !window.DecompressionStream) return;
  event.preventDefault();
  const packed = await fetch(link.href);
  const plain = await new Response(packed.body.pipeThrough(new DecompressionStream("gzip"))).blob();
  link.href = URL.createObjectURL(new Blob([plain], { type: "text/csv" }));
  link.download = link.download.slice(0, -".gz".length);
  link.click();
});
