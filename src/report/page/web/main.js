const waiting = document.getElementById("waiting");
waiting.textContent = "Loading\u2026";
try {
    const data = await loadData();
    releaseFocusAfterClicks();
    if (data.suite) startSuite(data);
    else new Explorer(data).start();
    document.body.dataset.state = "ready";
} catch (error) {
    waiting.textContent = `This page cannot be shown. It is damaged, or the browser is older than 2024. (${error})`;
    refill(document.body, waiting);
    document.body.dataset.state = "failed";
}
