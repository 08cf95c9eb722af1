"""Uses the pages that html_browser.sh wrote in the current folder."""
import json
import pathlib
import unittest

from browser import Browser

# The texts whose contrast with what lies behind them is under WCAG's 4.5 to 1. A meter counts as if it were full.
FAINT_TEXTS = """(() => {
    const canvas = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    const luminance = (colours) => {
        for (canvas.fillStyle of colours) canvas.fillRect(0, 0, 1, 1);
        const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data]
            .map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const behind = (e) => {
        if (!e) return [];
        const style = getComputedStyle(e);
        const shape = e.matches(".node, .badge") && getComputedStyle(e.querySelector("rect, circle")).fill;
        const meter = e.matches(".meter") && /color\\(.*?\\)/.exec(style.backgroundImage)[0];
        return [...behind(e.parentElement), shape || meter || style.backgroundColor];
    };
    return [...document.body.querySelectorAll("*")]
        .filter((e) => e.checkVisibility() && [...e.childNodes].some((node) => node.nodeType === Node.TEXT_NODE))
        .filter((e) => {
            const [back, text] = [behind(e), [getComputedStyle(e)[e.closest("svg") ? "fill" : "color"]]].map(luminance);
            return Math.max(back / text, text / back) < 4.5;
        })
        .map((e) => e.outerHTML);
})()"""


class PageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.page = Browser()
        cls.addClassCleanup(cls.page.close)

    def setUp(self):
        self.page.resize(1440, 900)
        self.page.prefer("light")
        self.page.errors.clear()

    def tearDown(self):
        self.assertEqual(self.page.errors, [])
        self.assertEqual([url for url in self.page.requests if not url.startswith("file:")], [])

    def column(self, table, place):
        return self.page.texts(f"#{table} .body .row > :nth-child({place})")

    def marked_blocks(self):
        return sorted(self.page.each(".node.marked", "Number(e.dataset.block)"))

    def assert_chosen(self, title, link):
        self.assertEqual(" ".join(self.page.texts("h2 > *")), title)
        self.assertEqual(self.page.evaluate("location.hash"), link)

    def chosen_row(self, table):
        return self.page.text(f"#{table}:not([hidden]) [aria-selected=true] > :first-child")

    def current_blocks(self):
        return self.page.each(".node.current", "Number(e.dataset.block)")

    def assert_inside(self, selector, frame_selector):
        frame = self.page.box(frame_selector)
        boxes = self.page.each(selector, "e.getBoundingClientRect().toJSON()")
        self.assertNotEqual(boxes, [])
        for box in boxes:
            for low, high in (("left", "right"), ("top", "bottom")):
                self.assertTrue(frame[low] - 1 <= box[low] and box[high] <= frame[high] + 1, (selector, box, frame))

    def test_a_click_marks_lines_in_order_and_the_route(self):
        self.page.open("squeeze.html")
        self.page.click("#paths-2")
        self.assert_chosen("longest_match path 60", "#path=6:60")
        self.assertEqual(self.page.texts(".line.marked .number"), ["54", "58", "60", "66"])
        self.assertEqual(self.page.texts(".line.marked .visits"), ["4", "1", "2", "3"])
        self.assertEqual(self.page.texts(".line.marked .count"), ["361,497", "2,082,312", "337,190", "336,923"])
        self.assertEqual(self.marked_blocks(), [9, 10, 11, 12, 14, 18, 19])
        self.assertEqual(len(self.page.texts(".edge.marked")), 7)
        widths = dict(self.page.each(".edge", "[e.textContent, parseFloat(getComputedStyle(e).strokeWidth)]"))
        usual, rare = (next(widths[text] for text in widths if words in text) for words in
                       ("true\nTaken 1,745,122 times (83.8%)", "false\nTaken 337,190 times (16.2%)"))
        self.assertGreater(usual, rare)

    def test_every_path_agrees_with_the_table(self):
        self.page.open("squeeze.html")
        for path in json.loads(pathlib.Path("squeeze.json").read_text()):
            numbers = path["numbers"].replace(" ", " = ")
            self.assertEqual(self.page.texts("h2 > *"), [path["function"], f"path {numbers}"])
            self.assertIn(f"Ran {path['count']:,} time", self.page.text("#facts"))
            self.assertEqual(self.marked_blocks(), sorted(map(int, path["blocks"].split())))
            self.assertEqual(self.page.texts(".steps button"), [line.split(":")[1] for line in path["lines"].split()])
            self.assertEqual(len(self.page.texts(".decision")), len(path["decisions"].split()))
            self.page.press("ArrowDown")

    def test_links_and_the_back_button(self):
        self.page.open("squeeze.html", "#path=6:30")
        self.assert_chosen("longest_match path 30", "#path=6:30")
        self.page.click("#paths-3 a")
        self.assert_chosen("bucket_of path 0", "#path=8:0")
        self.page.evaluate("history.back()")
        self.page.wait_for("document.querySelector('h2').textContent.includes('path 30')")
        self.page.click("h2 a")
        self.assert_chosen("longest_match", "#function=6")
        self.assertEqual(self.marked_blocks(), [])
        self.page.open("squeeze.html", "#path=6:9999")
        self.assertIn("Nothing on this page", self.page.text(".heading"))

    def test_sorting_and_filtering(self):
        self.page.open("squeeze.html")
        self.page.click("#paths .head > :nth-child(3) button")
        counts = [int(text.replace(",", "")) for text in self.column("paths", 3)]
        self.assertEqual(counts, sorted(counts, reverse=True))
        self.page.click("#paths .head > :nth-child(3) button")
        self.assertEqual(self.column("paths", 3)[0], "1")
        self.page.press("/", *"unp")
        self.assertEqual(set(self.column("paths", 4)), {"unpack"})
        self.page.press("Enter")
        self.assertEqual(self.page.text("h2 a"), "unpack")
        self.page.press("/", "Escape")
        self.assertEqual(self.page.text(".status"), "41 paths")

    def test_from_a_function_to_its_paths(self):
        self.page.open("squeeze.html")
        self.page.click("[data-tab=functions]")
        self.page.click("#functions-1")
        self.assertIn("Called 224,572 times", self.page.text("#facts"))
        self.page.click("#scope")
        self.assertEqual(self.column("paths", 4), ["bucket_of"])
        self.page.press("Escape", "End")
        self.assertEqual(self.page.text("#paths [aria-selected=true] > :first-child"), "41")

    def test_steps_lines_and_boxes_point_at_each_other(self):
        self.page.open("squeeze.html", "#path=6:57")
        self.page.press("ArrowRight", "ArrowRight")
        self.assertEqual(self.page.texts(".line.current .number"), ["59"])
        self.assertEqual(self.page.each(".node.current", "e.dataset.block"), ["13"])
        self.page.click(".node[data-block='7']")
        self.assertEqual(self.page.texts(".line.current .number"), ["57"])
        self.page.click(".line[data-key='0:64']")
        self.assertEqual(self.page.each(".node.current", "e.dataset.block"), ["16"])
        self.page.click("#fold")
        self.assertEqual(self.page.texts(".line .number"), [str(line) for line in range(56, 62)])

    def test_the_curve_chooses_a_path(self):
        self.page.open("squeeze.html")
        self.assertEqual(self.page.text(".curve p"), "The top path makes 42.8% of executed instructions.")
        self.page.click(".curve svg")
        self.assertEqual(self.page.text(".curve p"), "The top 2 paths make 58.5% of executed instructions.")
        self.assert_chosen("longest_match path 30", "#path=6:30")

    def test_light_and_dark(self):
        def is_dark():
            colours = self.page.each("body", "[getComputedStyle(e).backgroundColor, getComputedStyle(e).color]")[0]
            back, text = (int(colour[4:].split(",")[0]) for colour in colours)
            self.assertGreater(abs(back - text), 180)
            return back < text

        self.page.open("squeeze.html")
        self.page.prefer("dark")
        self.assertTrue(is_dark())
        self.page.prefer("light")
        self.assertFalse(is_dark())
        self.page.click("#theme")
        self.assertTrue(is_dark())

    def test_ir_stands_in_for_source(self):
        self.page.open("instrumented.html", "#path=6:57")
        self.assertIn("includes instrumentation", self.page.text(".panes .bar"))
        self.assertEqual(self.page.each(".line.label.marked", "e.dataset.key"), ["9", "10", "11", "12", "13"])
        self.assertEqual(self.page.texts(".line.label.marked .visits"), ["1", "2", "3", "4", "5"])

    def test_a_huge_function_shows_the_part_in_use(self):
        self.page.open("wrapped.html")
        self.assertEqual(self.page.texts(".panes h3")[1], "Part")
        self.assertEqual(len(self.marked_blocks()), len(self.page.texts(".steps button")))
        before = set(self.page.each(".node", "e.dataset.block"))
        self.page.click("#fold")
        self.page.evaluate("document.querySelector('.listing').scrollTop = 1e9")
        self.page.wait_for("document.querySelector('.listing > div > :last-child > .line')")
        self.page.click(".listing > div > :last-child > .line:last-child")
        self.assertNotIn(str(self.current_blocks()[0]), before)
        self.assert_inside(".node.current", ".graph")

    def test_a_large_graph_keeps_its_route_visible(self):
        self.page.open("large.html", "#function=1")
        self.page.press("Enter")
        route, part = self.marked_blocks(), len(self.page.texts(".node"))
        self.page.click("#fit")
        self.assertGreater(len(self.page.texts(".node")), max(part, 300))
        self.assertEqual(self.marked_blocks(), route)
        self.assert_inside(".node", ".graph")
        on_screen = "parseFloat(getComputedStyle(e).strokeWidth) * e.getScreenCTM().a"
        self.assertGreater(min(self.page.each(".edge.marked, .node.marked rect", on_screen)), 1.9)
        whole = self.page.box(".graph svg")["height"]
        self.page.click("#fit-route")
        self.assertGreater(self.page.box(".graph svg")["height"], whole)
        self.assert_inside(".node.marked", ".graph")

    def test_dragging_pans_and_chooses_nothing(self):
        self.page.open("squeeze.html", "#path=6:57")
        self.page.press("+", "+", "+")
        node = ".node[data-block='10']"
        _, y = self.page.spot(node)
        self.page.drag(node, 0, -60)
        box = self.page.box(node)
        self.assertAlmostEqual(box["y"] + box["height"] / 2, y - 60, delta=1)
        self.assertEqual(self.current_blocks(), [])
        self.page.click(node)
        self.assertEqual(self.current_blocks(), [10])

    def test_ctrl_and_the_wheel_zoom_at_the_pointer(self):
        self.page.open("squeeze.html", "#path=6:57")
        self.page.press("+", "+")
        node = ".node[data-block='10'] rect"
        _, y = self.page.spot(node)
        before = self.page.box(node)
        self.page.wheel_with_ctrl(node, -100)
        after = self.page.box(node)
        self.assertGreater(after["width"], 1.2 * before["width"])
        self.assertAlmostEqual(after["y"] + after["height"] / 2, y, delta=2)

    def test_panes_can_be_resized(self):
        self.page.open("squeeze.html")
        for handle, pane, sign in (("main > .splitter", ".tables", -1), (".panes > .splitter", ".graph", 1)):
            before = self.page.box(pane)["width"]
            self.page.drag(handle, -100, 0)
            self.assertAlmostEqual(self.page.box(pane)["width"], before + sign * 100, delta=8)
        self.page.resize(1024, 768)
        self.page.open("squeeze.html")
        before = self.page.box(".graph")["height"]
        self.page.drag(".panes > .splitter", 0, -100)
        self.assertAlmostEqual(self.page.box(".graph")["height"], before + 100, delta=8)

    def test_arrows_choose_rows_after_any_click(self):
        self.page.open("squeeze.html")
        for target in (".line.marked", ".node.marked", ".steps button", "#fit", ".splitter"):
            self.page.click(target)
            self.page.press("ArrowDown")
            self.assertEqual(self.chosen_row("paths"), "2", target)
            self.page.press("ArrowUp")
            self.assertEqual(self.chosen_row("paths"), "1", target)

    def test_enter_lists_the_paths_however_a_function_was_chosen(self):
        ways = (
            lambda: (self.page.click("[data-tab=functions]"), self.page.press("ArrowDown")),
            lambda: self.page.press("f", "j"),
            lambda: (self.page.press("f"), self.page.click("#functions-1"), self.page.click(".listing .line")),
            lambda: (self.page.click("#paths-3"), self.page.click("h2 a")),
            lambda: self.page.press("f", "/", *"bucket", "Enter"),
        )
        for choose in ways:
            self.page.open("squeeze.html")
            choose()
            self.page.press("Enter")
            self.assertEqual((self.chosen_row("paths"), self.column("paths", 4)), ("4", ["bucket_of"]))

    def test_a_shared_line_gives_the_block_on_the_path(self):
        self.page.open("squeeze.html", "#path=6:60")
        self.page.click(".line[data-key='0:54']")
        self.assertEqual(self.current_blocks(), [19])

    def test_filtering_by_line(self):
        paths = json.loads(pathlib.Path("squeeze.json").read_text())
        self.page.resize(1440, 2000)
        for line in ("squeeze.c:58", "squeeze.c:59", "squeeze.c:5"):
            self.page.open("squeeze.html")
            self.page.press("/", *line)
            through = [str(rank) for rank, path in enumerate(paths, 1) if line in path["lines"].split()]
            self.assertEqual(self.column("paths", 1), through)
        self.page.press("9", "Enter", "f")
        self.assertEqual(self.column("functions", 3), ["longest_match"])

    def test_the_table_follows_back_and_the_curve(self):
        self.page.open("squeeze.html")
        self.page.press("End")
        self.page.click("[data-tab=functions]")
        self.page.click("#functions-1")
        self.page.press("Enter")
        self.page.back()
        self.assertEqual(self.chosen_row("functions"), "2")
        self.page.back()
        self.assertEqual(self.chosen_row("paths"), "41")
        self.assert_inside("#paths [aria-selected=true]", "#paths")
        self.page.press("/", *"unpack", "Enter", "s")
        self.page.click(".curve svg")
        self.assertEqual(self.chosen_row("paths"), "2")
        self.assert_inside("#paths [aria-selected=true]", "#paths")

    def test_nothing_is_cut_off_in_a_narrow_window(self):
        parts = "header > *, .panel, .bar > :not([hidden]), .figures > *, #scope, h2 > *"
        right = "getBoundingClientRect().right"
        is_cut = f"e.{right} > (e.parentNode.closest('.panel') ?? document.body).{right} + 1 && e.outerHTML"
        for width in (390, 960, 1024):
            self.page.resize(width, 700)
            for name in ("squeeze", "cut", "throws", "escapes", "pages/index"):
                self.page.open(name + ".html")
                self.assertEqual([html for html in self.page.each(parts, is_cut) if html], [], (width, name))
                self.assertEqual(self.page.evaluate("document.body.scrollWidth <= document.body.clientWidth"), True)
                sizes = self.page.each(".grid:not([hidden]), .listing, .graph", "[e.offsetWidth, e.offsetHeight]")
                self.assertTrue(all(across > 350 and down > 140 for across, down in sizes), (width, name, sizes))

    def test_a_filtered_page_says_so_and_has_one_total(self):
        self.page.open("filtered.html")
        self.assertIn("to 1 function, with a share of 73.9%", self.page.text(".overview .notice"))
        self.assertEqual(self.page.texts(".figures dd")[0], "102,094,804")
        self.assertEqual(self.column("paths", 2)[0], "42.8%")
        self.page.open("nothing.html")
        self.assertIn("to 0 functions", self.page.text(".overview .notice"))
        self.page.open("squeeze.html")
        self.assertEqual(self.page.texts(".notice"), [])

    def test_a_cut_list_says_where(self):
        self.page.open("cut.html")
        self.assertRegex(self.page.text(".overview"), r"cut after the 5 heaviest estimates, at about \d\d\.\d%")
        self.assertIn("cut here", self.page.text("#paths"))
        self.page.open("estimated.html")
        self.assertNotIn("is cut", self.page.text(".overview, #paths .ending"))

    def test_only_a_path_with_no_least_count_may_not_have_run(self):
        self.page.open("estimated.html")
        seen = set()
        for _ in range(20):
            is_doubtful = "allow 0 to" in self.page.text("#facts")
            self.assertEqual("may not have run" in self.page.text(".heading"), is_doubtful)
            seen.add(is_doubtful)
            self.page.press("ArrowDown")
        self.assertEqual(seen, {True, False})

    def test_constructors_are_told_apart(self):
        self.page.open("throws.html")
        self.page.press("f", "/", *"guard")
        self.assertEqual(
            sorted(self.column("functions", 3)),
            [f"shop::Guard::{name}{kind}" for name in ("Guard(int&)", "~Guard()") for kind in ("base", "complete")],
        )

    def test_marks_follow_their_numbers(self):
        self.page.open("escapes.html")
        self.assertEqual(self.column("paths", 2)[0], "\u226475.7%")
        self.assertIn("at most 75.7% of", self.page.text("#facts"))
        self.assertIn("at most 75.7% of", self.page.text(".curve p"))
        self.assertEqual(self.page.texts(".figures dd")[0], "\u2265111")
        self.page.press("End")
        self.assertIn("Each of them ran at most 1 time", self.page.text(".heading"))
        self.assertIn("an unknown part", self.page.text(".curve p"))
        self.page.press("f")
        self.assertEqual(self.column("functions", 2), ["\u2264100.0%", "?"])
        self.page.open("throws.html")
        self.page.press("f", "/", *"bulk::price", "Enter")
        self.assertIn("Called at least 46 times", self.page.text("#facts"))
        self.assertEqual(self.column("functions", 2), ["~6.5%"])
        self.assertIn("\u22650", self.page.texts(".node text:last-child"))
        self.assertEqual(self.page.texts(".node.idle, .line.idle"), [])

    def test_what_never_finished_still_ran(self):
        self.page.open("exits.html")
        self.assertIn("100.0% of instructions on finished paths", self.page.text("#facts"))
        self.page.press("f", "Home")
        self.assertEqual(self.page.text("h2"), "main")
        self.assertIn("Called 1 time", self.page.text("#facts"))
        self.page.press("Enter")
        self.assertIn("no such paths", self.page.text("#paths"))
        self.page.open("jumps.html")
        self.page.press("f", "/", *"check", "Enter")
        self.assertRegex(self.page.text("#facts"), "Called (530|at least|about)")

    def test_a_route_answers_to_each_of_its_numbers(self):
        self.page.open("continues.html")
        first, second = self.page.texts("h2 > *")[1].removeprefix("path ").split(" = ")
        self.assertIn(f"also path {second}", self.page.text("#paths-0"))
        function = self.page.each("#paths-0 a", "e.hash")[0].split(":")[0]
        self.page.open("continues.html", f"{function}:{second}")
        self.assertEqual((self.chosen_row("paths"), self.page.texts(".notice")), ("1", []))

    def test_decisions_stand_under_their_lines(self):
        self.page.open("squeeze.html", "#path=6:60")
        self.assertIn("60 (n > best) false", self.page.text("#paths-2"))
        self.assertEqual(self.page.texts(".line[data-key='0:60'] + .decision"), ["n > best false"])

    def test_every_branch_agrees_with_the_table(self):
        self.page.open("squeeze.html")
        self.page.press("b", "Home")
        branches = json.loads(pathlib.Path("branches.json").read_text())
        self.assertIsNotNone(branches[0]["predictor"])
        for branch in branches:
            self.assertEqual(self.page.evaluate("location.hash"), f"#branch={branch['function_id']}:{branch['block']}")
            self.assertIn(branch["condition"], self.page.text("h2"))
            facts = f"{branch['way']} \u00b7 always guessing that gives {branch['misses']:,} miss"
            self.assertIn(facts, self.page.text("#facts"))
            self.assertEqual(set(self.marked_blocks()), {branch["block"], branch["predictor_block"]} - {None})
            if branch["predictor"]:
                self.assertIn(f"would save {branch['saved']:,} of", self.page.text("#predictor"))
                self.assertIn(branch["given"].split("; ")[0], self.page.text("#predictor li"))
            self.page.press("ArrowDown")

    def test_recorded_profiles(self):
        self.page.open("recorded.html")
        self.assertEqual(self.page.texts(".panes h3")[0], "collatz.c")
        self.assertNotEqual(self.page.texts(".line.marked"), [])
        self.assertNotEqual(self.page.texts(".decision"), [])
        self.page.open("recorded-bare.html")
        self.assertEqual(self.page.texts(".panes h3")[0], "Blocks")
        self.assertEqual(sorted(self.page.each(".line.marked", "Number(e.dataset.key)")), self.marked_blocks())

    @unittest.skipUnless(pathlib.Path("many.json").exists(), "nothing can be recorded")
    def test_path_numbers_keep_every_digit(self):
        paths = sorted(json.loads(pathlib.Path("many.json").read_text()), key=lambda path: -path["path"])
        self.assertEqual(float(paths[0]["path"]), float(paths[1]["path"]))
        self.page.open("many.html")
        for _ in range(2):
            self.page.click("#paths .head > :nth-child(5) button")
        self.assertEqual(self.column("paths", 5), [str(path["path"]) for path in paths])
        for path in paths:
            self.page.open("many.html", f"#path={path['function_id']}:{path['path']}")
            self.assertEqual(self.marked_blocks(), sorted(map(int, path["blocks"].split())))

    def test_all_text_has_contrast(self):
        for scheme in ("light", "dark"):
            self.page.prefer(scheme)
            for name in ("cut", "throws", "instrumented", "pages/index"):
                self.page.open(name + ".html")
                self.page.press("ArrowRight")
                self.assertEqual(self.page.evaluate(FAINT_TEXTS), [], (scheme, name))

    def test_estimates_say_so(self):
        self.page.open("estimated.html")
        self.assertIn("estimated from edge counters", self.page.text(".overview"))
        self.assertTrue(all(text.startswith("~") for text in self.column("paths", 3)))
        self.assertIn("the counters allow", self.page.text("#facts"))
        self.page.open("blocks.html")
        self.assertIn("estimated from block counters", self.page.text(".overview"))
        self.assertNotEqual(self.marked_blocks(), [])

    def test_saturated_unknown_and_ambiguous_counts(self):
        self.page.open("overflow.html")
        self.assertEqual(self.column("paths", 3)[0], "\u22654,294,967,295")
        self.assertIn("at least 4,294,967,295 times", self.page.text("#facts"))
        self.page.open("escapes.html")
        self.page.press("End")
        self.assertIn("ambiguous", self.page.text(".heading"))
        self.assertEqual(self.page.text("#paths [aria-selected=true] > :nth-child(2)"), "?")
        self.assertEqual(self.marked_blocks(), [])
        self.page.open("calls.html")
        self.assertIn("of all calls", self.page.text("#facts"))
        self.assertEqual(set(self.page.texts(".node.unknown text:last-child")), {"?"})

    def test_without_a_module_or_dagre(self):
        self.page.open("bare-paths.html")
        self.assertIn("No module", self.page.text(".overview"))
        self.assertEqual((self.column("paths", 3)[0], self.column("paths", 4)[0]), ("1,409,083", "#6"))
        self.page.open("bare-edges.html")
        self.assertEqual(self.column("counters", 3)[0], "2,082,045")
        self.page.open("no-dagre.html")
        self.page.click("#paths-1")
        self.assertIn("without dagre", self.page.text(".graph"))
        self.assertEqual(len(self.page.texts(".line.marked")), 5)

    def test_text_stays_text(self):
        self.page.open("hostile.html")
        self.assertIn("</script><img src=x onerror=alert(1)>\\x0afn=evil", self.page.text("h2"))
        self.assertIn("</script><script>alert(2)</script><b>&amp;", self.page.text(".listing"))
        self.assertIn("<img/src=x/onerror=alert(3)>\\x0a", self.page.text("header"))
        self.assertIn('a"<i>& .c', self.page.text(".panes h3"))
        self.page.press("f", "s")
        self.assertEqual(self.page.texts("img, i, script"), [])

    def test_the_index_leads_to_each_page(self):
        self.page.open("pages/index.html")
        self.assertEqual(self.column("benchmarks", 1), ["<b>odd #1?%20", "broken", "collatz"])
        self.assertEqual(self.page.texts("#benchmarks a"), ["<b>odd #1?%20", "collatz"])
        self.assertIn("broken/llvmprof.out", self.page.text(".failures"))
        self.page.follow("#benchmarks-0 a")
        self.assertEqual((self.page.text("h1"), self.page.text("h2 a")), ("<b>odd #1?%20", "longest_match"))

    def test_the_way_back_keeps_sort_filter_and_theme(self):
        self.page.open("pages/index.html")
        self.page.click("#theme")
        for _ in range(2):
            self.page.click("#benchmarks .head button")
        self.page.press("/", "d", "Escape", "/", *"l ")
        rows = self.column("benchmarks", 1)
        self.assertEqual(rows[0], "collatz")
        self.page.follow("#benchmarks-0 a")
        self.assertEqual(self.page.evaluate("document.documentElement.dataset.theme"), "dark")
        self.page.click("#paths-1")
        self.page.follow("#back")
        self.assertEqual(self.column("benchmarks", 1), rows)
        self.assertEqual(self.page.each("#filter", "e.value"), ["l "])
        self.assertEqual(self.page.evaluate("document.documentElement.dataset.theme"), "dark")

    def test_the_averages_follow_the_filter_under_their_columns(self):
        def footers():
            return self.page.texts(".footer > .right")

        self.page.open("two/index.html")
        of_two = footers()
        self.page.open("three/index.html")
        self.assertNotEqual(footers(), of_two)
        self.page.press("/", *"zzz")
        self.assertEqual(set(footers()), {""})
        self.page.press("Escape", "/", *"run-")
        self.assertEqual(len(self.column("benchmarks", 1)), 4)
        self.assertEqual(footers(), of_two)
        self.assertEqual(self.page.texts(".footer > :first-child"), ["mean", "median", "geomean"])
        edges = self.page.each("#benchmarks [role=row]", "[...e.children].map(c => c.getBoundingClientRect().right)")
        self.assertTrue(all(row == edges[0] for row in edges))
        self.page.click(".legend summary")
        self.assertEqual(self.page.texts(".legend dt"), self.page.texts("#benchmarks .head button")[1:])
        self.page.press("/", "Escape", "/", *"edge")
        self.assertEqual(self.page.texts(".footer > :nth-child(5)"), ["102,094,804"] * 3)


unittest.main()
