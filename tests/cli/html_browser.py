"""Uses the pages that html_browser.sh wrote in the current folder."""
import json
import pathlib
import unittest

from browser import Browser


class PageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.page = Browser()
        cls.addClassCleanup(cls.page.close)

    def tearDown(self):
        self.assertEqual(self.page.errors, [])
        self.assertEqual([url for url in self.page.requests if not url.startswith("file:")], [])

    def column(self, table, place):
        return self.page.texts(f"#{table} .row > :nth-child({place})")

    def marked_blocks(self):
        return sorted(self.page.each(".node.marked", "Number(e.dataset.block)"))

    def assert_chosen(self, title, link):
        self.assertEqual(" ".join(self.page.texts("h2 > *")), title)
        self.assertEqual(self.page.evaluate("location.hash"), link)

    def test_a_click_marks_lines_in_order_and_the_route(self):
        self.page.open("squeeze.html")
        self.page.click("#paths-2")
        self.assert_chosen("longest_match path 60", "#path=6:60")
        self.assertEqual(self.page.texts(".line.marked .number"), ["54", "58", "60", "66"])
        self.assertEqual(self.page.texts(".line.marked .visits"), ["4", "1", "2", "3"])
        self.assertEqual(self.page.texts(".line.marked .count"), ["361,497", "2,082,312", "337,190", "336,923"])
        self.assertEqual(self.marked_blocks(), [9, 10, 11, 12, 14, 18, 19])
        self.assertEqual(len(self.page.texts(".edge.marked")), 7)
        widths = dict(self.page.each(".edge", "[e.textContent, Number(e.getAttribute('stroke-width'))]"))
        self.assertGreater(widths["Taken 1,745,122 times (83.8%)"], widths["Taken 337,190 times (16.2%)"])

    def test_every_path_agrees_with_the_table(self):
        self.page.open("squeeze.html")
        for path in json.loads(pathlib.Path("squeeze.json").read_text()):
            self.assertEqual(self.page.texts("h2 > *"), [path["function"], f"path {path['path']}"])
            self.assertIn(f"Ran {path['count']:,} time", self.page.text("#facts"))
            self.assertEqual(self.marked_blocks(), sorted(map(int, path["blocks"].split())))
            self.assertEqual(self.page.texts(".steps button"), [line.split(":")[1] for line in path["lines"].split()])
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

    def test_a_large_function_shows_what_ran(self):
        self.page.open("wrapped.html")
        shown, total = (int(word.replace(",", "")) for word in self.page.texts(".panes .bar > .faint")[1].split()[:3:2])
        self.assertLess(shown, total)
        self.page.press("0")
        self.assertEqual(len(self.page.texts(".node")), shown)
        self.assertEqual(self.page.texts(".node.idle"), [])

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

    def test_without_a_module_or_dot(self):
        self.page.open("bare-paths.html")
        self.assertIn("No module", self.page.text(".overview"))
        self.assertEqual((self.column("paths", 3)[0], self.column("paths", 4)[0]), ("1,409,083", "#6"))
        self.page.open("bare-edges.html")
        self.assertEqual(self.column("counters", 3)[0], "2,082,045")
        self.page.open("no-dot.html")
        self.page.click("#paths-1")
        self.assertIn("Install Graphviz", self.page.text(".graph"))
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
        self.assertEqual(self.column("benchmarks", 1), ["<b>odd #1?%20", "broken", "collatz", "mean"])
        self.assertEqual(self.page.texts("#benchmarks a"), ["<b>odd #1?%20", "collatz"])
        self.assertIn("broken/llvmprof.out", self.page.text(".failures"))
        self.page.click("#benchmarks-0 a", settles=False)
        self.page.wait_for("document.querySelector('h2')")
        self.assertEqual(self.page.text("h2 a"), "longest_match")


unittest.main()
