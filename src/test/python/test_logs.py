import calendar
import tempfile
import unittest
from pathlib import Path

import logs

FIRST = b"2026-03-01T23:59:59.000000001Z caf\xe9\n"
SECOND = b"2026-03-02T00:00:00.500000000Z second\n"


class LogsTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def days(self):
        return sorted(day.name for day in self.folder.iterdir())

    def test_a_stream_that_is_opened_again_repeats_no_line(self):
        asked = []
        logs.copy(lambda _: [FIRST], self.folder, "p", "c")
        logs.copy(lambda path: asked.append(path) or [FIRST, b"../../x no stamp\n", SECOND], self.folder, "p", "c")
        self.assertIn("sinceTime=2026-03-01T23", asked[0])
        self.assertEqual([(self.folder / day / "p.c.log").read_bytes() for day in self.days()], [FIRST, SECOND])

    def test_old_days_go_and_more_when_the_disk_is_full(self):
        for day in ("2026-01-01", "2026-03-01", "2026-03-02", "lost+found"):
            (self.folder / day).mkdir()
        now = calendar.timegm((2026, 3, 2, 12, 0, 0))
        logs.prune(self.folder, now, lambda: 0.5)
        self.assertEqual(self.days(), ["2026-03-01", "2026-03-02", "lost+found"])
        logs.prune(self.folder, now, lambda: 0.99)
        self.assertEqual(self.days(), ["2026-03-02", "lost+found"])
