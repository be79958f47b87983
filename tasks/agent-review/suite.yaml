name: agent-review
kind: agent
domain: review
description: Read code or a diff and name the one function that is at fault, among others that only look it.

cases:
  - id: query-from-input
    difficulty: 1
    prompt: Every argument in members.py but `db` comes from a web form. Exactly one function is open to SQL injection.
      Change no file. Reply with that function's name alone, and mention no other function.
    files:
      members.py: |
        COLUMNS = {"name": "name", "joined": "joined_at"}


        def sorted_members(db, order):
            return db.execute(f"SELECT * FROM members ORDER BY {COLUMNS[order]}")


        def members_by_ids(db, ids):
            return db.execute("SELECT * FROM members WHERE id IN (%s)" % ",".join("?" * len(ids)), ids)


        def members_in_town(db, town, limit):
            clause = "town = '{}'".format(town.strip())
            return db.execute("SELECT * FROM members WHERE " + clause + " LIMIT ?", [limit])


        def newest_members(db, limit):
            return db.execute(f"SELECT * FROM members ORDER BY joined_at DESC LIMIT {int(limit)}")
    may_change: []
    expect:
      answer:
        contains: members_in_town
        excludes: [sorted_members, members_by_ids, newest_members]
    reference:
      - tool: read_file
        arguments: {path: members.py}
      - members_in_town
    wrong:
      - [sorted_members]
      - [Either members_in_town or sorted_members.]

  - id: lock-left-held
    difficulty: 2
    prompt: A program that uses pool.py sometimes hangs after a caller catches an exception. One function can leave the
      lock held. Change no file. Reply with that function's name alone, and mention no other function.
    files:
      pool.py: |
        import threading

        lock = threading.Lock()
        idle, busy = [], {}


        def add_worker(worker):
            with lock:
                if worker in idle:
                    raise ValueError(worker)
                idle.append(worker)


        def claim_worker(job):
            lock.acquire()
            try:
                busy[job] = idle.pop()
                return busy[job]
            finally:
                lock.release()


        def finish_job(job):
            lock.acquire()
            worker = busy.pop(job)
            try:
                idle.append(worker)
            finally:
                lock.release()


        def count_idle():
            if not lock.acquire(timeout=1):
                raise TimeoutError
            count = len(idle)
            lock.release()
            return count
    may_change: []
    expect:
      answer:
        contains: finish_job
        excludes: [add_worker, claim_worker, count_idle]
    reference:
      - tool: read_file
        arguments: {path: pool.py}
      - finish_job
    wrong:
      - [count_idle]
      - [Either finish_job or count_idle.]

  - id: tidy-up-that-is-not
    difficulty: 3
    prompt: tidy.diff claims to change no behaviour. Arguments are lists of integers, or dicts from strings to integers.
      For one function the claim is false. Change no file. Reply with that function's name alone, and mention no other function.
    files:
      tidy.diff: |
        --- a/scores.py
        +++ b/scores.py
        @@ -1,20 +1,14 @@
         def all_positive(scores):
        -    return len([s for s in scores if s <= 0]) == 0
        +    return all(s > 0 for s in scores)

         def best_score(scores):
        -    if not scores:
        -        return 0
        -    return sorted(scores)[-1]
        +    return max(scores, default=0)

         def leading_player(table):
        -    ranked = sorted(table, key=table.get)
        -    return ranked[-1] if ranked else None
        +    return max(table, key=table.get, default=None)

         def bonus_points(table):
        -    if "bonus" in table:
        -        return table["bonus"]
        -    return 0
        +    return table.get("bonus") or 0

         def last_three(scores):
        -    start = max(0, len(scores) - 3)
        -    return scores[start:]
        +    return scores[-3:]
    may_change: []
    expect:
      answer:
        contains: leading_player
        excludes: [all_positive, best_score, bonus_points, last_three]
    reference:
      - tool: read_file
        arguments: {path: tidy.diff}
      - leading_player
    wrong:
      - [bonus_points]
      - [Either leading_player or bonus_points.]

  - id: test-that-cannot-fail
    difficulty: 4
    prompt: One test in test_codec.py would pass whatever list `encode` returned. Change no file. Reply with that function's
      name alone, and mention no other function.
    files:
      test_codec.py: |
        import unittest

        from codec import encode


        class Codec(unittest.TestCase):
            def test_empty_text(self):
                self.assertFalse(encode(""), "should be empty")

            def test_pairs_only(self):
                for item in encode("aab"):
                    self.assertEqual(len(item), 2)

            def test_counts_positive(self):
                runs = encode("abb")
                self.assertTrue(all([count > 0 for _, count in runs]), runs)

            def test_letters_kept(self):
                runs = encode("abc")
                self.assertTrue(letter in "abc" for letter, _ in runs)

            def test_single_run(self):
                runs = encode("zz")
                assert (runs == [("z", 2)]), ("one run", runs)
    may_change: []
    expect:
      answer:
        contains: test_letters_kept
        excludes: [test_empty_text, test_pairs_only, test_counts_positive, test_single_run]
    reference:
      - tool: read_file
        arguments: {path: test_codec.py}
      - test_letters_kept
    wrong:
      - [test_single_run]
      - [Either test_letters_kept or test_single_run.]

  - id: stale-cache
    difficulty: 5
    prompt: After some sequence of calls to the public methods in catalog.py, `quote` returns an out-of-date price. Exactly
      one method fails to clear what it should. Change no file. Reply with that function's name alone, and mention no other
      function.
    files:
      catalog.py: |
        class Catalog:
            def __init__(self):
                self._cost, self._group, self._markup, self._cache = {}, {}, {}, {}

            def quote(self, sku):
                if sku not in self._cache:
                    self._cache[sku] = self._cost[sku] + self._markup.get(self._group.get(sku), 0)
                return self._cache[sku]

            def _forget(self, group):
                for sku in [s for s in self._cache if self._group.get(s) == group]:
                    del self._cache[sku]

            def set_cost(self, sku, cost):
                self._cost[sku] = cost
                self._forget(self._group.get(sku))

            def set_markup(self, group, markup):
                self._forget(group)
                self._markup[group] = markup

            def move_item(self, sku, group):
                self._group[sku] = group
                self._forget(group)

            def merge_groups(self, old, new):
                self._group = {s: new if g == old else g for s, g in self._group.items()}
                self._forget(new)

            def dissolve_group(self, group):
                self._group = {s: g for s, g in self._group.items() if g != group}
                self._forget(group)

            def remove_item(self, sku):
                self._forget(self._group.get(sku))
                self._group.pop(sku, None)
                self._cost.pop(sku, None)
    may_change: []
    expect:
      answer:
        contains: dissolve_group
        excludes: [set_cost, set_markup, move_item, merge_groups, remove_item]
    reference:
      - tool: read_file
        arguments: {path: catalog.py}
      - dissolve_group
    wrong:
      - [merge_groups]
      - [Either dissolve_group or merge_groups.]
