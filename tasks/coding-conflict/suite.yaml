name: coding-conflict
kind: code
domain: coding
description: Write Python that finds and resolves calendar conflicts. It runs against hidden inputs.
system: |
  Reply with one complete Python 3.9 program in a code block, using only the standard library. It reads one JSON
  object from standard input and prints only what is asked for.
  Unless the problem says otherwise: times are whole minutes from 0; a span includes its start but not its end, so
  spans that only touch do not overlap; lists may be empty or unsorted; indexes count from 0.

cases:
  - id: buffers
    prompt: |
      `events` lists [start, end, before, after]. An event needs `before` minutes of preparation just before it
      and `after` minutes of follow-up just after it. Two events conflict when either one, or its preparation or
      follow-up, overlaps the other event itself. Preparation and follow-up may overlap each other freely. Print
      each conflicting pair of indexes `i j` with i < j, one a line, sorted by i and then j, or `none`.

      Example input:
      {"events": [[180, 255, 30, 30], [90, 120, 0, 0], [165, 195, 30, 15]]}
      Example output:
      0 2
    checks:
      - {stdin: '{"events": [[15, 30, 30, 15], [75, 120, 0, 30], [30, 45, 15, 30], [300, 390, 15, 30]]}', stdout: 0 2}
      - {stdin: '{"events": [[75, 105, 0, 15], [15, 45, 15, 15], [285, 345, 0, 30], [240, 285, 0, 0], [165, 255, 0, 15]]}', stdout: 3 4}
      - stdin: '{"events": [[180, 240, 30, 30], [210, 225, 30, 15], [0, 75, 15, 30], [60, 135, 30, 15], [120, 165, 15, 30]]}'
        stdout: |-
          0 1
          0 4
          2 3
          3 4
      - {stdin: '{"events": [[165, 210, 30, 0], [210, 300, 30, 0], [60, 90, 15, 15]]}', stdout: 0 1}
      - {stdin: '{"events": [[105, 135, 30, 0], [225, 315, 0, 30], [45, 75, 30, 30]]}', stdout: none}
      - {stdin: '{"events": [[0, 45, 15, 0], [0, 75, 15, 0]]}', stdout: 0 1}
      - {stdin: '{"events": [[0, 45, 15, 30], [60, 75, 15, 0]]}', stdout: '0 1'}
    reference: |
      import json, sys
      data = json.load(sys.stdin)
      events = data["events"]
      def hits(a, b):
          return a[0] - a[2] < b[1] and b[0] < a[1] + a[3]
      rows = [(i, j) for i, a in enumerate(events) for j, b in enumerate(events) if i < j and (hits(a, b) or hits(b, a))]
      for row in rows or [["none"]]:
          print(*row)
    wrong:
      - |
        import json, sys
        data = json.load(sys.stdin)
        events = data["events"]
        def hits(a, b):
            return a[0] - a[2] < b[1] and b[0] <= a[1] + a[3]
        rows = [(i, j) for i, a in enumerate(events) for j, b in enumerate(events) if i < j and (hits(a, b) or hits(b, a))]
        for row in rows or [["none"]]:
            print(*row)
      - |
        import json, sys
        data = json.load(sys.stdin)
        events = data["events"]
        def hits(a, b):
            return a[0] - a[2] < b[1] + b[3] and b[0] - b[2] < a[1] + a[3]
        rows = [(i, j) for i, a in enumerate(events) for j, b in enumerate(events) if i < j and (hits(a, b) or hits(b, a))]
        for row in rows or [["none"]]:
            print(*row)
      - |
        import json, sys
        data = json.load(sys.stdin)
        events = data["events"]
        def hits(a, b):
            return a[0] - a[2] < b[1] and b[0] < a[1] + a[3]
        rows = [(i, j) for i, a in enumerate(events) for j, b in enumerate(events) if i < j and (hits(a, b))]
        for row in rows or [["none"]]:
            print(*row)

  - id: longest-peak
    prompt: |
      `events` lists at least one [start, end]. The peak is the greatest number of events in progress at once.
      Find the longest unbroken stretch during which the number in progress equals the peak; which events they are
      may change during it. Of equally long stretches take the earliest. Print `peak start end`.

      Example input:
      {"events": [[270, 330], [75, 90], [0, 15]]}
      Example output:
      1 270 330
    checks:
      - {stdin: '{"events": [[135, 150], [195, 240], [180, 240], [300, 330], [75, 105], [90, 105], [255, 270], [135, 195]]}', stdout: 2 180 240}
      - {stdin: '{"events": [[30, 75], [285, 345], [195, 225], [300, 345], [45, 75], [210, 255], [225, 270], [120, 180], [150, 195]]}', stdout: 2 210 255}
      - {stdin: '{"events": [[150, 180], [120, 135], [150, 210], [240, 255]]}', stdout: 2 150 180}
      - {stdin: '{"events": [[255, 315], [15, 45], [300, 315], [15, 30], [150, 210]]}', stdout: 2 15 30}
      - {stdin: '{"events": [[30, 90]]}', stdout: 1 30 90}
      - {stdin: '{"events": [[75, 105], [180, 240], [270, 315], [150, 195], [165, 195]]}', stdout: 3 180 195}
    reference: |
      import json, sys
      data = json.load(sys.stdin)
      events = data["events"]
      cuts = sorted({t for event in events for t in event})
      load = {t: sum(s <= t < e for s, e in events) for t in cuts}
      peak, rows = max(load.values()), []
      for a, b in zip(cuts, cuts[1:]):
          if load[a] == peak:
              if rows and rows[-1][1] == a:
                  rows[-1][1] = b
              else:
                  rows.append([a, b])
      print(peak, *min(rows, key=lambda r: (r[0] - r[1], r[0])))
    wrong:
      - |
        import json, sys
        data = json.load(sys.stdin)
        events = data["events"]
        cuts = sorted({t for event in events for t in event})
        load = {t: sum(s <= t < e for s, e in events) for t in cuts}
        peak, rows = max(load.values()), []
        for a, b in zip(cuts, cuts[1:]):
            if load[a] == peak:
                if False:
                    rows[-1][1] = b
                else:
                    rows.append([a, b])
        print(peak, *min(rows, key=lambda r: (r[0] - r[1], r[0])))
      - |
        import json, sys
        data = json.load(sys.stdin)
        events = data["events"]
        cuts = sorted({t for event in events for t in event})
        load = {t: sum(s <= t <= e for s, e in events) for t in cuts}
        peak, rows = max(load.values()), []
        for a, b in zip(cuts, cuts[1:]):
            if load[a] == peak:
                if rows and rows[-1][1] == a:
                    rows[-1][1] = b
                else:
                    rows.append([a, b])
        print(peak, *min(rows, key=lambda r: (r[0] - r[1], r[0])))
      - |
        import json, sys
        data = json.load(sys.stdin)
        events = data["events"]
        cuts = sorted({t for event in events for t in event})
        load = {t: sum(s <= t < e for s, e in events) for t in cuts}
        peak, rows = max(load.values()), []
        for a, b in zip(cuts, cuts[1:]):
            if load[a] == peak:
                if rows and rows[-1][1] == a:
                    rows[-1][1] = b
                else:
                    rows.append([a, b])
        print(peak, *min(rows, key=lambda r: (r[0] - r[1], -r[0])))

  - id: revised-invites
    prompt: |
      `invites` lists [uid, revision, status, start, end] in order of arrival. For each uid only the invite with
      the highest revision counts; of equal revisions, the one that arrived last. If its status is "cancelled" the
      event is gone, while "confirmed" and "tentative" both take up time. Print the number of minutes during which
      two or more events are in progress.

      Example input:
      {"invites": [["c", 2, "confirmed", 45, 135], ["e", 2, "cancelled", 75, 120], ["e", 0, "confirmed", 105, 135], ["a", 0, "tentative", 105, 150]]}
      Example output:
      30
    checks:
      - {stdin: '{"invites": [["b", 1, "confirmed", 75, 165], ["d", 0, "confirmed", 0, 60], ["b", 1, "cancelled", 60, 150], ["d", 0, "tentative", 105, 150], ["e", 0, "confirmed", 15, 105], ["d", 0, "confirmed", 45, 90]]}', stdout: '45'}
      - {stdin: '{"invites": [["a", 1, "confirmed", 0, 75], ["c", 0, "cancelled", 60, 120], ["d", 0, "tentative", 105, 180], ["c", 0, "confirmed", 45, 90]]}', stdout: '30'}
      - {stdin: '{"invites": [["a", 0, "cancelled", 30, 120], ["e", 2, "tentative", 0, 60], ["b", 0, "cancelled", 105, 195], ["a", 0, "confirmed", 30, 75], ["a", 0, "cancelled", 120, 210], ["e", 1, "confirmed", 90, 180]]}', stdout: '0'}
      - {stdin: '{"invites": [["a", 1, "confirmed", 90, 135], ["b", 0, "confirmed", 45, 120], ["c", 2, "cancelled", 75, 105], ["d", 0, "confirmed", 0, 60], ["a", 1, "cancelled", 75, 150]]}', stdout: '15'}
      - {stdin: '{"invites": [["d", 0, "confirmed", 105, 165], ["c", 2, "confirmed", 15, 90], ["c", 2, "cancelled", 0, 15]]}', stdout: '0'}
      - {stdin: '{"invites": [["c", 0, "tentative", 0, 60], ["d", 0, "tentative", 0, 45]]}', stdout: '45'}
    reference: |
      import json, sys
      data = json.load(sys.stdin)
      invites = data["invites"]
      latest = {}
      for uid, revision, status, s, e in invites:
          if uid not in latest or revision >= latest[uid][0]:
              latest[uid] = (revision, status, s, e)
      live = [(s, e) for _, status, s, e in latest.values() if status != "cancelled"]
      cuts = sorted({t for span in live for t in span})
      print(sum(b - a for a, b in zip(cuts, cuts[1:]) if sum(s <= a < e for s, e in live) >= 2))
    wrong:
      - |
        import json, sys
        data = json.load(sys.stdin)
        invites = data["invites"]
        latest = {}
        for uid, revision, status, s, e in invites:
            if uid not in latest or revision > latest[uid][0]:
                latest[uid] = (revision, status, s, e)
        live = [(s, e) for _, status, s, e in latest.values() if status != "cancelled"]
        cuts = sorted({t for span in live for t in span})
        print(sum(b - a for a, b in zip(cuts, cuts[1:]) if sum(s <= a < e for s, e in live) >= 2))
      - |
        import json, sys
        data = json.load(sys.stdin)
        invites = data["invites"]
        latest = {}
        for uid, revision, status, s, e in invites:
            if status != "cancelled" and (uid not in latest or revision >= latest[uid][0]):
                latest[uid] = (revision, status, s, e)
        live = [(s, e) for _, status, s, e in latest.values() if status != "cancelled"]
        cuts = sorted({t for span in live for t in span})
        print(sum(b - a for a, b in zip(cuts, cuts[1:]) if sum(s <= a < e for s, e in live) >= 2))

  - id: across-time-zones
    prompt: |
      `people` lists [offset, from, until]. Local time is UTC plus `offset` minutes, and that person is available
      every day from local `from` up to `until` (both "HH:MM", never equal; an `until` before `from` is on the
      next day). A call of `length` minutes must lie wholly within everyone's availability and start on a UTC
      quarter hour. It may run past UTC midnight. Print the earliest UTC start from 00:00 to 23:45 as HH:MM, or
      `none`.

      Example input:
      {"people": [[345, "07:30", "12:00"]], "length": 30}
      Example output:
      01:45
    checks:
      - {stdin: '{"people": [[0, "18:00", "05:00"], [570, "04:00", "10:30"]], "length": 60}', stdout: '00:00'}
      - {stdin: '{"people": [[0, "19:00", "23:00"]], "length": 240}', stdout: '19:00'}
      - {stdin: '{"people": [[-480, "19:30", "07:00"], [0, "04:00", "08:00"], [60, "03:30", "10:00"]], "length": 120}', stdout: '04:00'}
      - {stdin: '{"people": [[345, "02:00", "16:30"], [60, "18:30", "04:00"], [345, "23:30", "11:00"]], "length": 240}', stdout: '20:15'}
      - {stdin: '{"people": [[0, "09:00", "23:00"], [0, "05:30", "13:00"], [345, "19:30", "00:30"]], "length": 60}', stdout: none}
      - {stdin: '{"people": [[0, "06:00", "17:00"]], "length": 30}', stdout: '06:00'}
    reference: |
      import json, sys
      data = json.load(sys.stdin)
      people, length = data["people"], data["length"]
      def minutes(text):
          return int(text[:2]) * 60 + int(text[3:])
      def fits(t, offset, first, last):
          return (t + offset - minutes(first)) % 1440 + length <= (minutes(last) - minutes(first)) % 1440
      starts = [t for t in range(0, 1440, 15) if all(fits(t, *person) for person in people)]
      print("%02d:%02d" % divmod(starts[0], 60) if starts else "none")
    wrong:
      - |
        import json, sys
        data = json.load(sys.stdin)
        people, length = data["people"], data["length"]
        def minutes(text):
            return int(text[:2]) * 60 + int(text[3:])
        def fits(t, offset, first, last):
            return (t + offset - minutes(first)) % 1440 + length < (minutes(last) - minutes(first)) % 1440
        starts = [t for t in range(0, 1440, 15) if all(fits(t, *person) for person in people)]
        print("%02d:%02d" % divmod(starts[0], 60) if starts else "none")
      - |
        import json, sys
        data = json.load(sys.stdin)
        people, length = data["people"], data["length"]
        def minutes(text):
            return int(text[:2]) * 60 + int(text[3:])
        def fits(t, offset, first, last):
            return (t - offset - minutes(first)) % 1440 + length <= (minutes(last) - minutes(first)) % 1440
        starts = [t for t in range(0, 1440, 15) if all(fits(t, *person) for person in people)]
        print("%02d:%02d" % divmod(starts[0], 60) if starts else "none")
      - |
        import json, sys
        data = json.load(sys.stdin)
        people, length = data["people"], data["length"]
        def minutes(text):
            return int(text[:2]) * 60 + int(text[3:])
        def fits(t, offset, first, last):
            return (t + offset - minutes(first)) % 1440 + length <= (minutes(last) - minutes(first)) % 1440
        starts = [t for t in range(0, 1441 - length, 15) if all(fits(t, *person) for person in people)]
        print("%02d:%02d" % divmod(starts[0], 60) if starts else "none")

  - id: fortnightly-rota
    prompt: |
      Weeks run from Monday to Sunday and alternate A, B, A, B for ever. `shifts` lists [weeks, day, "HH:MM",
      minutes], where weeks is "A", "B" or "AB" (every week) and day is Mon, Tue, Wed, Thu, Fri, Sat or Sun. A
      shift starts then and lasts up to 2880 minutes, so it may run into the next week. Print each pair of indexes
      `i j` (i < j) of shifts that ever overlap, one a line, sorted by i and then j, or `none`.

      Example input:
      {"shifts": [["AB", "Mon", "12:00", 1800], ["B", "Mon", "12:00", 720], ["B", "Mon", "12:00", 1440]]}
      Example output:
      0 1
      0 2
      1 2
    checks:
      - stdin: '{"shifts": [["AB", "Sun", "18:00", 360], ["A", "Mon", "00:00", 1080], ["AB", "Sun", "00:00", 1800]]}'
        stdout: |-
          0 2
          1 2
      - stdin: '{"shifts": [["A", "Sat", "12:00", 360], ["A", "Sat", "06:00", 1080], ["AB", "Mon", "00:00", 360], ["B", "Sun", "12:00", 1080]]}'
        stdout: |-
          0 1
          2 3
      - stdin: '{"shifts": [["A", "Sun", "18:00", 1440], ["B", "Mon", "00:00", 1080], ["A", "Sun", "12:00", 720], ["A", "Sun", "12:00", 360]]}'
        stdout: |-
          0 1
          0 2
          2 3
      - stdin: '{"shifts": [["AB", "Mon", "00:00", 1080], ["AB", "Sun", "06:00", 360], ["A", "Sun", "00:00", 1440], ["B", "Mon", "12:00", 720]]}'
        stdout: |-
          0 3
          1 2
      - {stdin: '{"shifts": [["A", "Mon", "18:00", 1440], ["B", "Mon", "06:00", 360]]}', stdout: none}
      - {stdin: '{"shifts": [["B", "Tue", "06:00", 720], ["A", "Mon", "06:00", 360]]}', stdout: none}
      - {stdin: '{"shifts": [["A", "Mon", "09:30", 60], ["A", "Mon", "10:15", 30], ["AB", "Mon", "08:45", 45]]}', stdout: '0 1'}
    reference: |
      import json, sys
      data = json.load(sys.stdin)
      shifts = data["shifts"]
      DAYS = "Mon Tue Wed Thu Fri Sat Sun".split()
      def spans(weeks, day, time, length):
          start = DAYS.index(day) * 1440 + int(time[:2]) * 60 + int(time[3:])
          return [(start + w * 10080, start + w * 10080 + length) for w in range(4) if "AB"[w % 2] in weeks]
      def clash(a, b):
          return any(max(s, t) < min(e, f) for s, e in spans(*a) for t, f in spans(*b))
      rows = [(i, j) for i, a in enumerate(shifts) for j, b in enumerate(shifts) if i < j and clash(a, b)]
      for row in rows or [["none"]]:
          print(*row)
    wrong:
      - |
        import json, sys
        data = json.load(sys.stdin)
        shifts = data["shifts"]
        DAYS = "Mon Tue Wed Thu Fri Sat Sun".split()
        def spans(weeks, day, time, length):
            start = DAYS.index(day) * 1440 + int(time[:2]) * 60 + int(time[3:])
            return [(start + w * 10080, start + w * 10080 + length) for w in range(2) if "AB"[w % 2] in weeks]
        def clash(a, b):
            return any(max(s, t) < min(e, f) for s, e in spans(*a) for t, f in spans(*b))
        rows = [(i, j) for i, a in enumerate(shifts) for j, b in enumerate(shifts) if i < j and clash(a, b)]
        for row in rows or [["none"]]:
            print(*row)
      - |
        import json, sys
        data = json.load(sys.stdin)
        shifts = data["shifts"]
        DAYS = "Mon Tue Wed Thu Fri Sat Sun".split()
        def spans(weeks, day, time, length):
            start = DAYS.index(day) * 1440 + int(time[:2]) * 60 + int(time[3:])
            return [(start + w * 10080, start + w * 10080 + length) for w in range(4) if "AB"[w % 2] in weeks]
        def clash(a, b):
            return any(max(s, t) <= min(e, f) for s, e in spans(*a) for t, f in spans(*b))
        rows = [(i, j) for i, a in enumerate(shifts) for j, b in enumerate(shifts) if i < j and clash(a, b)]
        for row in rows or [["none"]]:
            print(*row)

  - id: most-valuable-day
    prompt: |
      `events` lists up to 200 [start, end, value, required], with positive values. Choose events to attend so
      that each starts at least `rest` minutes after the previous one ends, and every event whose `required` is
      true is among them. Print the greatest total value, or `none` if the required events cannot all be attended.

      Example input:
      {"events": [[45, 120, 1, false], [180, 255, 6, false], [75, 135, 6, false]], "rest": 0}
      Example output:
      12
    checks:
      - {stdin: '{"events": [[225, 270, 5, true], [285, 345, 3, false], [180, 270, 8, false], [30, 120, 3, false], [210, 285, 1, false], [120, 180, 1, false]], "rest": 15}', stdout: '11'}
      - {stdin: '{"events": [[210, 240, 4, false], [225, 300, 3, false], [15, 105, 2, false], [105, 135, 4, false], [165, 225, 4, false], [150, 165, 1, true]], "rest": 0}', stdout: '14'}
      - {stdin: '{"events": [[240, 255, 6, false], [0, 30, 8, false], [180, 255, 7, false], [30, 90, 8, false], [15, 75, 6, false]], "rest": 30}', stdout: '15'}
      - {stdin: '{"events": [[270, 330, 6, false], [300, 360, 7, false], [0, 30, 5, false], [45, 75, 5, false], [255, 300, 4, true], [195, 255, 3, false], [285, 360, 6, false]], "rest": 30}', stdout: '9'}
      - {stdin: '{"events": [[195, 270, 9, false], [75, 165, 9, true], [15, 75, 7, false], [135, 150, 2, false], [255, 285, 4, false], [285, 345, 8, false], [90, 105, 6, true]], "rest": 15}', stdout: none}
      - {stdin: '{"events": [[0, 90, 8, true], [165, 180, 4, true]], "rest": 15}', stdout: '12'}
      - {stdin: '{"events": [[450, 495, 6, false], [1155, 1275, 2, false], [1155, 1170, 8, false], [495, 555, 4, false], [900, 1020, 7, false], [1215, 1260, 4, false], [1215, 1260, 9, false], [735, 750, 2, true], [300, 315, 5, false], [45, 120, 8, false], [1140, 1245, 7, false], [750, 870, 3, false], [690, 720, 1, false], [255, 375, 4, false], [495, 600, 5, false], [795, 900, 6, false], [1020, 1125, 4, false], [645, 660, 5, false], [1155, 1200, 6, false], [1035, 1065, 4, false], [1215, 1290, 5, false], [225, 255, 8, false], [1215, 1335, 2, false], [660, 690, 7, false], [285, 300, 5, false], [810, 915, 2, false], [75, 90, 7, false], [1125, 1215, 9, false], [525, 585, 1, false], [585, 600, 2, false], [195, 210, 4, false], [780, 855, 5, false], [285, 300, 6, false], [600, 690, 3, false], [720, 825, 8, false], [990, 1095, 9, false], [195, 270, 7, false], [1215, 1275, 5, false], [825, 900, 9, false], [570, 660, 1, false], [795, 885, 1, false], [720, 765, 1, false], [1215, 1305, 8, false], [675, 765, 5, false], [930, 945, 1, false], [1290, 1305, 6, false], [480, 600, 5, false], [1125, 1215, 3, false], [690, 735, 6, false], [705, 780, 5, false], [720, 750, 1, false], [1080, 1125, 5, false], [960, 1020, 5, false], [450, 540, 3, false], [1290, 1395, 2, false], [195, 285, 6, false], [1290, 1350, 8, false], [315, 345, 6, false], [1245, 1305, 8, false], [510, 570, 2, false]], "rest": 15}', stdout: '100'}
    reference: |
      import json, sys
      data = json.load(sys.stdin)
      events, rest = data["events"], data["rest"]
      bonus = 1 + sum(event[2] for event in events)
      best = []
      for s, e, value, required in sorted(events):
          before = max([total for end, total in best if end + rest <= s], default=0)
          best.append((e, before + value + bonus * required))
      met, total = divmod(max([total for _, total in best], default=0), bonus)
      print(total if met == sum(event[3] for event in events) else "none")
    wrong:
      - |
        import json, sys
        data = json.load(sys.stdin)
        events, rest = data["events"], data["rest"]
        bonus = 1 + sum(event[2] for event in events)
        best = []
        for s, e, value, required in sorted(events):
            before = max([total for end, total in best if end + rest < s], default=0)
            best.append((e, before + value + bonus * required))
        met, total = divmod(max([total for _, total in best], default=0), bonus)
        print(total if met == sum(event[3] for event in events) else "none")
      - |
        import json, sys
        data = json.load(sys.stdin)
        events, rest = data["events"], data["rest"]
        bonus = 1 + sum(event[2] for event in events)
        best = []
        for s, e, value, required in sorted(events):
            before = max([total for end, total in best if end <= s], default=0)
            best.append((e, before + value + bonus * required))
        met, total = divmod(max([total for _, total in best], default=0), bonus)
        print(total if met == sum(event[3] for event in events) else "none")

  - id: smallest-room
    prompt: |
      `rooms` lists seat counts and `requests` lists at least one [start, end, people]. Handle requests by start;
      on a tie the one with more people first, then the lower index. Each gets the free room with the fewest seats
      that holds its people (on a tie the lower index), or is refused. A room is free again `cleaning` minutes
      after a meeting ends. Print on one line, in the input order of the requests, the room index of each, or -1
      if refused.

      Example input:
      {"rooms": [12, 12], "requests": [[75, 105, 6], [120, 180, 12], [30, 60, 8]], "cleaning": 0}
      Example output:
      0 0 0
    checks:
      - {stdin: '{"rooms": [12, 4, 12], "requests": [[75, 90, 2], [135, 195, 8], [135, 150, 10], [120, 150, 2], [90, 120, 10], [105, 165, 6], [135, 150, 2]], "cleaning": 15}', stdout: 1 -1 0 1 0 2 -1}
      - {stdin: '{"rooms": [8], "requests": [[90, 150, 2], [0, 15, 8], [150, 210, 2], [135, 165, 10]], "cleaning": 0}', stdout: 0 0 0 -1}
      - {stdin: '{"rooms": [8, 4, 8], "requests": [[30, 60, 10], [15, 30, 6], [135, 165, 12], [135, 150, 4]], "cleaning": 15}', stdout: -1 0 -1 1}
      - {stdin: '{"rooms": [12, 4], "requests": [[105, 165, 4], [0, 45, 6], [0, 45, 12], [120, 150, 10], [75, 120, 4], [60, 75, 10], [150, 180, 4]], "cleaning": 30}', stdout: 0 -1 0 -1 1 -1 1}
      - {stdin: '{"rooms": [8], "requests": [[75, 135, 2], [60, 105, 2]], "cleaning": 0}', stdout: -1 0}
      - {stdin: '{"rooms": [4], "requests": [[15, 45, 6], [45, 60, 8], [75, 135, 10], [105, 120, 12], [135, 165, 8], [45, 75, 8], [90, 135, 6]], "cleaning": 30}', stdout: -1 -1 -1 -1 -1 -1 -1}
    reference: |
      import json, sys
      data = json.load(sys.stdin)
      rooms, requests, cleaning = data["rooms"], data["requests"], data["cleaning"]
      free, given = [0] * len(rooms), [-1] * len(requests)
      for i in sorted(range(len(requests)), key=lambda i: (requests[i][0], -requests[i][2])):
          s, e, people = requests[i]
          fitting = [(seats, r) for r, seats in enumerate(rooms) if seats >= people and free[r] <= s]
          if fitting:
              given[i] = min(fitting)[1]
              free[given[i]] = e + cleaning
      print(*given)
    wrong:
      - |
        import json, sys
        data = json.load(sys.stdin)
        rooms, requests, cleaning = data["rooms"], data["requests"], data["cleaning"]
        free, given = [0] * len(rooms), [-1] * len(requests)
        for i in sorted(range(len(requests)), key=lambda i: (requests[i][0], -requests[i][2])):
            s, e, people = requests[i]
            fitting = [(seats, r) for r, seats in enumerate(rooms) if seats >= people and free[r] < s]
            if fitting:
                given[i] = min(fitting)[1]
                free[given[i]] = e + cleaning
        print(*given)
      - |
        import json, sys
        data = json.load(sys.stdin)
        rooms, requests, cleaning = data["rooms"], data["requests"], data["cleaning"]
        free, given = [0] * len(rooms), [-1] * len(requests)
        for i in sorted(range(len(requests)), key=lambda i: (requests[i][0], -requests[i][2])):
            s, e, people = requests[i]
            fitting = [(0, r) for r, seats in enumerate(rooms) if seats >= people and free[r] <= s]
            if fitting:
                given[i] = min(fitting)[1]
                free[given[i]] = e + cleaning
        print(*given)
      - |
        import json, sys
        data = json.load(sys.stdin)
        rooms, requests, cleaning = data["rooms"], data["requests"], data["cleaning"]
        free, given = [0] * len(rooms), [-1] * len(requests)
        for i in sorted(range(len(requests)), key=lambda i: (requests[i][0], 0)):
            s, e, people = requests[i]
            fitting = [(seats, r) for r, seats in enumerate(rooms) if seats >= people and free[r] <= s]
            if fitting:
                given[i] = min(fitting)[1]
                free[given[i]] = e + cleaning
        print(*given)

  - id: first-recurring-clash
    prompt: |
      `first` and `second` are each [start, period, length]: an event that begins at start, start + period, start
      + 2 * period and so on for ever, and lasts `length` each time (length < period <= 1000, start <= 1000). All
      three numbers are in units of `scale` minutes, and `scale` is at most 1000000. Print the first minute at
      which both are in progress, or `never`.

      Example input:
      {"first": [26, 8, 3], "second": [14, 9, 3], "scale": 1}
      Example output:
      34
    checks:
      - {stdin: '{"first": [28, 12, 3], "second": [13, 9, 1], "scale": 15}', stdout: '600'}
      - {stdin: '{"first": [26, 14, 2], "second": [29, 8, 1], "scale": 1000000}', stdout: '69000000'}
      - {stdin: '{"first": [15, 9, 1], "second": [14, 8, 1], "scale": 15}', stdout: '1170'}
      - {stdin: '{"first": [14, 9, 3], "second": [30, 6, 2], "scale": 1440}', stdout: '60480'}
      - {stdin: '{"first": [16, 6, 1], "second": [6, 6, 1], "scale": 1000000}', stdout: never}
      - {stdin: '{"first": [2, 9, 3], "second": [1, 8, 2], "scale": 1}', stdout: '2'}
      - {stdin: '{"first": [16, 2, 1], "second": [1, 6, 2], "scale": 1440}', stdout: '28800'}
      - {stdin: '{"first": [3, 9, 1], "second": [29, 8, 1], "scale": 1}', stdout: '93'}
      - {stdin: '{"first": [5, 997, 1], "second": [11, 991, 1], "scale": 1000000}', stdout: '1002000000'}
    reference: |
      import json, sys
      data = json.load(sys.stdin)
      first, second, scale = data["first"], data["second"], data["scale"]
      (s, p, a), (t, q, b) = first, second
      limit = max(s, t) + p * q
      while min(s, t) <= limit:
          if max(s, t) < min(s + a, t + b):
              print(max(s, t) * scale)
              break
          if s + a < t + b:
              s += p
          else:
              t += q
      else:
          print("never")
    wrong:
      - |
        import json, sys
        data = json.load(sys.stdin)
        first, second, scale = data["first"], data["second"], data["scale"]
        (s, p, a), (t, q, b) = first, second
        limit = max(s, t) + p * q
        while min(s, t) <= limit:
            if max(s, t) <= min(s + a, t + b):
                print(max(s, t) * scale)
                break
            if s + a < t + b:
                s += p
            else:
                t += q
        else:
            print("never")
      - |
        import json, sys
        data = json.load(sys.stdin)
        first, second, scale = data["first"], data["second"], data["scale"]
        (s, p, a), (t, q, b) = first, second
        limit = max(s, t) + max(p, q)
        while min(s, t) <= limit:
            if max(s, t) < min(s + a, t + b):
                print(max(s, t) * scale)
                break
            if s + a < t + b:
                s += p
            else:
                t += q
        else:
            print("never")

  - id: nth-weekday
    prompt: |
      A committee meets on the `nth` occurrence of `weekday` (0 is Monday) in each month. `nth` is 1 to 5, or -1
      to -5 to count from the end of the month; a month without that occurrence has no meeting. An on-call day
      falls on the date `anchor` and every `every` days after it, never before. Print the dates in `year` on which
      both fall, as YYYY-MM-DD, one a line in order, or `none`.

      Example input:
      {"year": 2028, "weekday": 0, "nth": 4, "anchor": "2027-10-08", "every": 4}
      Example output:
      2028-01-24
      2028-11-27
      2028-12-25
    checks:
      - stdin: '{"year": 2028, "weekday": 4, "nth": -2, "anchor": "2028-07-13", "every": 3}'
        stdout: |-
          2028-08-18
          2028-10-20
          2028-12-22
      - stdin: '{"year": 2028, "weekday": 1, "nth": -1, "anchor": "2028-06-25", "every": 4}'
        stdout: |-
          2028-10-31
          2028-11-28
          2028-12-26
      - stdin: '{"year": 2028, "weekday": 0, "nth": 4, "anchor": "2028-02-20", "every": 5}'
        stdout: |-
          2028-07-24
          2028-08-28
      - stdin: '{"year": 2028, "weekday": 4, "nth": 2, "anchor": "2028-04-14", "every": 5}'
        stdout: |-
          2028-04-14
          2028-11-10
      - {stdin: '{"year": 2028, "weekday": 0, "nth": -5, "anchor": "2027-10-05", "every": 14}', stdout: none}
      - stdin: '{"year": 2028, "weekday": 2, "nth": 4, "anchor": "2028-01-14", "every": 2}'
        stdout: |-
          2028-01-26
          2028-02-23
          2028-03-22
          2028-06-28
          2028-07-26
          2028-08-23
          2028-12-27
    reference: |
      import json, sys
      from datetime import date, timedelta
      data = json.load(sys.stdin)
      year, weekday, nth, anchor, every = data["year"], data["weekday"], data["nth"], data["anchor"], data["every"]
      rows, day = [], date(year, 1, 1)
      while day.year == year:
          last = ((day.replace(day=28) + timedelta(4)).replace(day=1) - timedelta(1)).day
          places = ((day.day - 1) // 7 + 1, -((last - day.day) // 7 + 1))
          since = (day - date.fromisoformat(anchor)).days
          if day.weekday() == weekday and nth in places and since >= 0 and since % every == 0:
              rows.append([day])
          day += timedelta(1)
      for row in rows or [["none"]]:
          print(*row)
    wrong:
      - |
        import json, sys
        from datetime import date, timedelta
        data = json.load(sys.stdin)
        year, weekday, nth, anchor, every = data["year"], data["weekday"], data["nth"], data["anchor"], data["every"]
        rows, day = [], date(year, 1, 1)
        while day.year == year:
            last = ((day.replace(day=28) + timedelta(4)).replace(day=1) - timedelta(1)).day
            places = ((day.day - 1) // 7 + 1, -((last - day.day) // 7 + 1))
            since = (day - date.fromisoformat(anchor)).days
            if day.weekday() == weekday and nth in places and since % every == 0:
                rows.append([day])
            day += timedelta(1)
        for row in rows or [["none"]]:
            print(*row)
      - |
        import json, sys
        from datetime import date, timedelta
        data = json.load(sys.stdin)
        year, weekday, nth, anchor, every = data["year"], data["weekday"], data["nth"], data["anchor"], data["every"]
        rows, day = [], date(year, 1, 1)
        while day.year == year:
            last = ((day.replace(day=28) + timedelta(4)).replace(day=1) - timedelta(1)).day
            places = (day.day // 7 + 1, -((last - day.day) // 7 + 1))
            since = (day - date.fromisoformat(anchor)).days
            if day.weekday() == weekday and nth in places and since >= 0 and since % every == 0:
                rows.append([day])
            day += timedelta(1)
        for row in rows or [["none"]]:
            print(*row)
      - |
        import json, sys
        from datetime import date, timedelta
        data = json.load(sys.stdin)
        year, weekday, nth, anchor, every = data["year"], data["weekday"], data["nth"], data["anchor"], data["every"]
        rows, day = [], date(year, 1, 1)
        while day.year == year:
            last = ((day.replace(day=28) + timedelta(4)).replace(day=1) - timedelta(1)).day
            places = ((day.day - 1) // 7 + 1, -((last - day.day) // 7 + 1))
            since = (day - date.fromisoformat(anchor)).days
            if day.weekday() == weekday and nth in places and since > 0 and since % every == 0:
                rows.append([day])
            day += timedelta(1)
        for row in rows or [["none"]]:
            print(*row)

  - id: month-end-review
    prompt: |
      A review is held in each of `count` consecutive months, beginning with the month of the date `first`. It is
      planned for the same day of the month as `first`, or the last day of a month that is too short. Any review
      planned for a Saturday or Sunday moves to the next Monday, unless that is in another month, in which case it
      moves to the Friday before. `away` lists [from, to] dates, both included. Print the actual review dates that
      fall in an away period, as YYYY-MM-DD, one a line in order, or `none`.

      Example input:
      {"first": "2027-08-01", "count": 6, "away": [["2028-01-29", "2028-02-01"], ["2027-08-30", "2027-09-06"], ["2027-10-28", "2027-11-02"]]}
      Example output:
      2027-09-01
      2027-11-01
    checks:
      - stdin: '{"first": "2027-12-31", "count": 6, "away": [["2028-03-29", "2028-03-29"], ["2028-01-28", "2028-02-02"], ["2028-05-29", "2028-05-31"]]}'
        stdout: |-
          2028-01-31
          2028-05-31
      - stdin: '{"first": "2027-01-01", "count": 3, "away": [["2027-04-03", "2027-04-06"], ["2026-12-31", "2027-01-08"], ["2027-01-28", "2027-02-01"]]}'
        stdout: |-
          2027-01-01
          2027-02-01
      - stdin: '{"first": "2027-12-29", "count": 8, "away": [["2027-12-30", "2028-01-04"], ["2028-06-27", "2028-07-04"], ["2028-04-26", "2028-05-03"]]}'
        stdout: |-
          2028-04-28
          2028-06-29
      - {stdin: '{"first": "2027-12-29", "count": 3, "away": [["2028-04-25", "2028-04-29"], ["2028-01-28", "2028-02-01"], ["2028-05-27", "2028-06-02"]]}', stdout: '2028-01-31'}
      - {stdin: '{"first": "2027-01-01", "count": 6, "away": [["2027-05-31", "2027-05-31"], ["2027-02-02", "2027-02-06"], ["2027-04-02", "2027-04-02"]]}', stdout: none}
      - stdin: '{"first": "2027-08-15", "count": 8, "away": [["2027-10-12", "2027-10-19"], ["2027-11-14", "2027-11-20"], ["2027-09-13", "2027-09-22"]]}'
        stdout: |-
          2027-09-15
          2027-10-15
          2027-11-15
      - {stdin: '{"first": "2027-12-29", "count": 6, "away": [["2028-05-29", "2028-05-31"], ["2027-02-02", "2027-02-06"], ["2028-05-29", "2028-05-31"]]}', stdout: '2028-05-29'}
    reference: |
      import json, sys
      from datetime import date, timedelta
      data = json.load(sys.stdin)
      first, count, away = data["first"], data["count"], data["away"]
      start, rows = date.fromisoformat(first), []
      for k in range(count):
          year, month = divmod(start.year * 12 + start.month + k, 12)
          last = date(year, month + 1, 1) - timedelta(1)
          day = last.replace(day=min(start.day, last.day))
          if day.weekday() > 4:
              monday = day + timedelta(7 - day.weekday())
              day = monday if monday <= last else monday - timedelta(3)
          if any(a <= str(day) <= b for a, b in away):
              rows.append([day])
      for row in rows or [["none"]]:
          print(*row)
    wrong:
      - |
        import json, sys
        from datetime import date, timedelta
        data = json.load(sys.stdin)
        first, count, away = data["first"], data["count"], data["away"]
        start, rows = date.fromisoformat(first), []
        for k in range(count):
            year, month = divmod(start.year * 12 + start.month + k, 12)
            last = date(year, month + 1, 1) - timedelta(1)
            day = last.replace(day=min(start.day, last.day))
            if day.weekday() > 4:
                monday = day + timedelta(7 - day.weekday())
                day = monday if monday <= last else monday - timedelta(3)
            if any(a <= str(day) < b for a, b in away):
                rows.append([day])
        for row in rows or [["none"]]:
            print(*row)
      - |
        import json, sys
        from datetime import date, timedelta
        data = json.load(sys.stdin)
        first, count, away = data["first"], data["count"], data["away"]
        start, rows = date.fromisoformat(first), []
        for k in range(count):
            year, month = divmod(start.year * 12 + start.month + k, 12)
            last = date(year, month + 1, 1) - timedelta(1)
            day = last.replace(day=min(start.day, last.day))
            if day.weekday() > 4:
                monday = day + timedelta(7 - day.weekday())
                day = monday
            if any(a <= str(day) <= b for a, b in away):
                rows.append([day])
        for row in rows or [["none"]]:
            print(*row)
      - |
        import json, sys
        from datetime import date, timedelta
        data = json.load(sys.stdin)
        first, count, away = data["first"], data["count"], data["away"]
        start, rows = date.fromisoformat(first), []
        for k in range(count):
            year, month = divmod(start.year * 12 + start.month + k, 12)
            last = date(year, month + 1, 1) - timedelta(1)
            day = last.replace(day=min(start.day, last.day))
            if day.weekday() > 4:
                monday = day + timedelta(7 - day.weekday())
                day = monday if monday < last else monday - timedelta(3)
            if any(a <= str(day) <= b for a, b in away):
                rows.append([day])
        for row in rows or [["none"]]:
            print(*row)

  - id: travel-between-visits
    prompt: |
      `visits` lists [start, end, place], in any order and not overlapping. `roads` lists one-way [from, to,
      minutes]; a journey may use several, and staying in a place takes no time. Judge each visit but the earliest
      on its own: you leave the visit before it at its scheduled end and take the quickest way. In time order,
      print `index minutes_late` for each visit that you would reach after its start, or `index unreachable` if
      there is no way there. Print `none` if there are no such visits.

      Example input:
      {"visits": [[90, 120, "C"], [140, 170, "D"], [210, 240, "A"], [20, 50, "C"]], "roads": [["C", "D", 10], ["A", "D", 30], ["B", "C", 10]]}
      Example output:
      2 unreachable
    checks:
      - stdin: '{"visits": [[140, 170, "C"], [40, 70, "C"], [110, 140, "A"], [250, 280, "D"], [180, 210, "A"]], "roads": [["D", "A", 20], ["C", "B", 40], ["A", "C", 30], ["A", "D", 30], ["C", "D", 20], ["A", "B", 40], ["B", "A", 30]]}'
        stdout: |-
          0 30
          4 30
      - stdin: '{"visits": [[140, 170, "C"], [80, 110, "A"], [210, 240, "B"], [40, 70, "D"]], "roads": [["B", "C", 30], ["D", "B", 40], ["B", "D", 10], ["C", "A", 30], ["B", "A", 10], ["A", "C", 30]]}'
        stdout: |-
          1 40
          2 unreachable
      - stdin: '{"visits": [[40, 70, "D"], [90, 120, "A"], [150, 180, "D"], [10, 40, "A"]], "roads": [["D", "A", 10], ["A", "C", 10], ["A", "B", 10], ["D", "B", 20], ["D", "C", 30], ["B", "D", 40], ["C", "D", 40]]}'
        stdout: |-
          0 50
          2 20
      - {stdin: '{"visits": [[70, 100, "A"], [120, 150, "C"], [0, 30, "A"], [170, 200, "C"]], "roads": [["B", "C", 10], ["D", "B", 40], ["C", "D", 40], ["B", "D", 30], ["A", "B", 40], ["A", "D", 20]]}', stdout: 1 30}
      - {stdin: '{"visits": [[50, 80, "C"], [0, 30, "B"]], "roads": [["C", "D", 40], ["D", "B", 30], ["D", "C", 20], ["A", "D", 20], ["B", "C", 10], ["B", "D", 30], ["A", "B", 40], ["B", "A", 10]]}', stdout: none}
      - {stdin: '{"visits": [[0, 30, "D"], [40, 70, "D"]], "roads": [["C", "A", 10], ["D", "B", 10], ["C", "B", 20]]}', stdout: none}
      - {stdin: '{"visits": [[0, 30, "D"], [40, 70, "A"]], "roads": [["B", "A", 10], ["D", "B", 10], ["D", "B", 20]]}', stdout: '1 10'}
    reference: |
      import json, sys
      import math
      data = json.load(sys.stdin)
      visits, roads = data["visits"], data["roads"]
      def journey(source, goal):
          best = {source: 0}
          for _ in roads:
              for a, b, minutes in roads:
                  if a in best:
                      best[b] = min(best.get(b, math.inf), best[a] + minutes)
          return best.get(goal, math.inf)
      order, rows = sorted(range(len(visits)), key=lambda i: visits[i][0]), []
      for i, j in zip(order, order[1:]):
          late = visits[i][1] + journey(visits[i][2], visits[j][2]) - visits[j][0]
          if late > 0:
              rows.append([j, "unreachable" if late == math.inf else late])
      for row in rows or [["none"]]:
          print(*row)
    wrong:
      - |
        import json, sys
        import math
        data = json.load(sys.stdin)
        visits, roads = data["visits"], data["roads"]
        def journey(source, goal):
            best = {source: 0}
            for _ in roads:
                for a, b, minutes in roads:
                    if a in best:
                        best[b] = min(best.get(b, math.inf), best[a] + minutes)
            return best.get(goal, math.inf)
        order, rows = sorted(range(len(visits)), key=lambda i: visits[i][0]), []
        for i, j in zip(order, order[1:]):
            late = visits[i][1] + journey(visits[i][2], visits[j][2]) - visits[j][0]
            if late >= 0:
                rows.append([j, "unreachable" if late == math.inf else late])
        for row in rows or [["none"]]:
            print(*row)
      - |
        import json, sys
        import math
        data = json.load(sys.stdin)
        visits, roads = data["visits"], data["roads"]
        def journey(source, goal):
            best = {source: 0}
            for _ in roads:
                for a, b, minutes in roads:
                    if a == source:
                        best[b] = min(best.get(b, math.inf), best[a] + minutes)
            return best.get(goal, math.inf)
        order, rows = sorted(range(len(visits)), key=lambda i: visits[i][0]), []
        for i, j in zip(order, order[1:]):
            late = visits[i][1] + journey(visits[i][2], visits[j][2]) - visits[j][0]
            if late > 0:
                rows.append([j, "unreachable" if late == math.inf else late])
        for row in rows or [["none"]]:
            print(*row)

  - id: booking-desk
    prompt: |
      `log` lists at least one operation on one room, which starts empty. ["book", id, start, end] fails if the id
      is currently booked or the time overlaps a booking. ["move", id, start, end] fails if the id is not booked
      or the new time overlaps a different booking. ["cancel", id] fails if the id is not booked. ["undo"] reverts
      the latest successful book, move or cancel that is not yet reverted, and fails if there is none. A failed
      operation changes nothing. Print `ok` or `no` for each, on one line.

      Example input:
      {"log": [["book", "a", 75, 90], ["cancel", "a"], ["book", "a", 0, 45], ["book", "a", 0, 30]]}
      Example output:
      ok ok ok no
    checks:
      - {stdin: '{"log": [["book", "b", 75, 120], ["move", "c", 75, 105], ["move", "b", 45, 90], ["book", "c", 30, 60], ["book", "a", 15, 45], ["book", "a", 75, 120], ["cancel", "a"], ["book", "a", 45, 60], ["move", "a", 15, 30], ["move", "c", 15, 60]]}', stdout: ok no ok no ok no ok no no no}
      - {stdin: '{"log": [["move", "a", 0, 30], ["move", "a", 60, 105], ["book", "c", 15, 45], ["book", "b", 0, 30], ["move", "c", 30, 60]]}', stdout: no no ok no ok}
      - {stdin: '{"log": [["move", "a", 30, 75], ["book", "a", 15, 30], ["undo"], ["book", "a", 60, 75], ["book", "b", 30, 60], ["move", "b", 75, 90], ["move", "c", 15, 45], ["book", "c", 75, 120], ["cancel", "b"]]}', stdout: no ok ok ok ok ok no no ok}
      - {stdin: '{"log": [["book", "c", 0, 45], ["move", "b", 0, 15], ["book", "a", 45, 60], ["undo"], ["undo"], ["undo"], ["book", "c", 60, 75], ["book", "a", 60, 75]]}', stdout: ok no ok ok ok no ok no}
      - {stdin: '{"log": [["undo"], ["cancel", "b"], ["book", "a", 30, 75]]}', stdout: no no ok}
      - {stdin: '{"log": [["move", "b", 75, 120], ["cancel", "a"], ["book", "c", 0, 30], ["book", "a", 0, 30], ["undo"], ["undo"], ["move", "a", 60, 105], ["undo"], ["move", "b", 15, 45], ["book", "a", 15, 45]]}', stdout: no no ok no ok no no no no ok}
    reference: |
      import json, sys
      data = json.load(sys.stdin)
      log = data["log"]
      states, said = [{}], []
      for op, *rest in log:
          now = states[-1]
          if op == "undo":
              ok = len(states) > 1
              if ok:
                  states.pop()
          else:
              others = {k: v for k, v in now.items() if k != rest[0]}
              ok = (rest[0] in now) != (op == "book")
              if op != "cancel":
                  ok = ok and not any(s < rest[2] and rest[1] < e for s, e in others.values())
                  others[rest[0]] = rest[1:]
              if ok:
                  states.append(others)
          said.append("ok" if ok else "no")
      print(*said)
    wrong:
      - |
        import json, sys
        data = json.load(sys.stdin)
        log = data["log"]
        states, said = [{}], []
        for op, *rest in log:
            now = states[-1]
            if op == "undo":
                ok = len(states) > 1
                if ok:
                    states.pop()
            else:
                others = {k: v for k, v in now.items() if k != rest[0]}
                ok = (rest[0] in now) != (op == "book")
                if op != "cancel":
                    ok = ok and not any(s < rest[2] and rest[1] < e for s, e in now.values())
                    others[rest[0]] = rest[1:]
                if ok:
                    states.append(others)
            said.append("ok" if ok else "no")
        print(*said)
      - |
        import json, sys
        data = json.load(sys.stdin)
        log = data["log"]
        states, said = [{}], []
        for op, *rest in log:
            now = states[-1]
            if op == "undo":
                ok = len(states) > 1
                if ok:
                    states.pop()
            else:
                others = {k: v for k, v in now.items() if k != rest[0]}
                ok = (rest[0] in now) != (op == "book")
                if op != "cancel":
                    ok = ok and not any(s < rest[2] and rest[1] <= e for s, e in others.values())
                    others[rest[0]] = rest[1:]
                if ok:
                    states.append(others)
            said.append("ok" if ok else "no")
        print(*said)
      - |
        import json, sys
        data = json.load(sys.stdin)
        log = data["log"]
        states, said = [{}], []
        for op, *rest in log:
            now = states[-1]
            if op == "undo":
                ok = len(states) > 1
                if ok:
                    states.pop()
            else:
                others = {k: v for k, v in now.items() if k != rest[0]}
                ok = (rest[0] in now) != (op == "book")
                if op != "cancel":
                    ok = ok and not any(s < rest[2] and rest[1] < e for s, e in others.values())
                    others[rest[0]] = rest[1:]
                if ok:
                    states = [now, others]
            said.append("ok" if ok else "no")
        print(*said)

  - id: what-is-left-to-attend
    prompt: |
      `events` lists [start, end, priority]. At each moment you attend the event in progress with the highest
      priority; on a tie the one with the later start, then the lower index. A piece is a maximal unbroken stretch
      at one event. Print `start end index` for each piece of at least `shortest` minutes, one a line in time
      order, or `none`. The time of a shorter piece goes to nobody.

      Example input:
      {"events": [[45, 90, 1], [120, 135, 3]], "shortest": 45}
      Example output:
      45 90 0
    checks:
      - stdin: '{"events": [[75, 120, 1], [15, 60, 2], [0, 30, 3], [30, 90, 3], [30, 105, 2]], "shortest": 15}'
        stdout: |-
          0 30 2
          30 90 3
          90 105 4
          105 120 0
      - stdin: '{"events": [[75, 165, 2], [150, 195, 1], [105, 150, 3], [0, 60, 3], [75, 90, 1], [135, 180, 3]], "shortest": 45}'
        stdout: |-
          0 60 3
          135 180 5
      - {stdin: '{"events": [[0, 90, 2], [60, 75, 2]], "shortest": 60}', stdout: 0 60 0}
      - {stdin: '{"events": [[45, 105, 1], [45, 135, 1], [45, 135, 2], [75, 120, 1]], "shortest": 30}', stdout: 45 135 2}
      - {stdin: '{"events": [[75, 90, 3], [75, 90, 2], [30, 105, 2], [45, 105, 3]], "shortest": 60}', stdout: none}
      - {stdin: '{"events": [[0, 15, 3]], "shortest": 45}', stdout: none}
    reference: |
      import json, sys
      data = json.load(sys.stdin)
      events, shortest = data["events"], data["shortest"]
      cuts, pieces = sorted({t for event in events for t in event[:2]}), []
      for a, b in zip(cuts, cuts[1:]):
          live = [(-p, -s, i) for i, (s, e, p) in enumerate(events) if s <= a < e]
          if live:
              i = min(live)[2]
              if pieces and pieces[-1][1:] == [a, i]:
                  pieces[-1][1] = b
              else:
                  pieces.append([a, b, i])
      rows = [piece for piece in pieces if piece[1] - piece[0] >= shortest]
      for row in rows or [["none"]]:
          print(*row)
    wrong:
      - |
        import json, sys
        data = json.load(sys.stdin)
        events, shortest = data["events"], data["shortest"]
        cuts, pieces = sorted({t for event in events for t in event[:2]}), []
        for a, b in zip(cuts, cuts[1:]):
            live = [(-p, -s, i) for i, (s, e, p) in enumerate(events) if s <= a < e]
            if live:
                i = min(live)[2]
                if pieces and pieces[-1][1:] == [a, i]:
                    pieces[-1][1] = b
                else:
                    pieces.append([a, b, i])
        rows = [piece for piece in pieces if piece[1] - piece[0] > shortest]
        for row in rows or [["none"]]:
            print(*row)
      - |
        import json, sys
        data = json.load(sys.stdin)
        events, shortest = data["events"], data["shortest"]
        cuts, pieces = sorted({t for event in events for t in event[:2]}), []
        for a, b in zip(cuts, cuts[1:]):
            live = [(-p, s, i) for i, (s, e, p) in enumerate(events) if s <= a < e]
            if live:
                i = min(live)[2]
                if pieces and pieces[-1][1:] == [a, i]:
                    pieces[-1][1] = b
                else:
                    pieces.append([a, b, i])
        rows = [piece for piece in pieces if piece[1] - piece[0] >= shortest]
        for row in rows or [["none"]]:
            print(*row)
      - |
        import json, sys
        data = json.load(sys.stdin)
        events, shortest = data["events"], data["shortest"]
        cuts, pieces = sorted({t for event in events for t in event[:2]}), []
        for a, b in zip(cuts, cuts[1:]):
            live = [(-p, -s, i) for i, (s, e, p) in enumerate(events) if s <= a < e]
            if live:
                i = min(live)[2]
                if False:
                    pieces[-1][1] = b
                else:
                    pieces.append([a, b, i])
        rows = [piece for piece in pieces if piece[1] - piece[0] >= shortest]
        for row in rows or [["none"]]:
            print(*row)

  - id: best-attended-slot
    prompt: |
      `busy` holds a list of [start, end] for each person. Person 0 is the chair. A meeting of `length` minutes
      may start at any minute, and must lie within `day`, a [start, end]. A person attends only if free for all of
      it. It needs the chair, and at least `quorum` people counting the chair. Choose the start with the most
      people, the earliest on a tie. Print on one line the start and then the indexes of those who attend,
      ascending; or `none`.

      Example input:
      {"busy": [[], [[30, 90], [0, 75], [15, 105]], []], "quorum": 3, "length": 30, "day": [15, 165]}
      Example output:
      105 0 1 2
    checks:
      - {stdin: '{"busy": [[], [], [[30, 90], [105, 135]], [[60, 120], [150, 195]]], "quorum": 2, "length": 45, "day": [45, 180]}', stdout: 135 0 1 2}
      - {stdin: '{"busy": [[[45, 90], [180, 225], [135, 150]], [[60, 90], [90, 135], [135, 180]], [[0, 15]]], "quorum": 2, "length": 30, "day": [45, 120]}', stdout: 90 0 2}
      - {stdin: '{"busy": [[[75, 120], [150, 180]], [], [[180, 195], [15, 75]], [[135, 150], [60, 75], [0, 75]]], "quorum": 3, "length": 30, "day": [15, 165]}', stdout: 120 0 1 2}
      - {stdin: '{"busy": [[[60, 105], [0, 15]], [], [[150, 165], [75, 105]]], "quorum": 2, "length": 30, "day": [45, 120]}', stdout: none}
      - {stdin: '{"busy": [[[120, 180], [0, 30], [30, 90]], [[15, 90], [165, 225], [180, 240]], [[75, 135], [165, 225]]], "quorum": 3, "length": 60, "day": [45, 165]}', stdout: none}
      - {stdin: '{"busy": [[], []], "quorum": 2, "length": 30, "day": [0, 165]}', stdout: 0 0 1}
      - {stdin: '{"busy": [[], []], "quorum": 3, "length": 30, "day": [0, 45]}', stdout: 'none'}
    reference: |
      import json, sys
      data = json.load(sys.stdin)
      busy, quorum, length, day = data["busy"], data["quorum"], data["length"], data["day"]
      best = []
      for t in range(day[0], day[1] - length + 1):
          free = [i for i, spans in enumerate(busy) if all(e <= t or t + length <= s for s, e in spans)]
          if 0 in free and len(free) >= quorum and len(free) + 1 > len(best):
              best = [t] + free
      print(*best or ["none"])
    wrong:
      - |
        import json, sys
        data = json.load(sys.stdin)
        busy, quorum, length, day = data["busy"], data["quorum"], data["length"], data["day"]
        best = []
        for t in range(day[0], day[1] - length):
            free = [i for i, spans in enumerate(busy) if all(e <= t or t + length <= s for s, e in spans)]
            if 0 in free and len(free) >= quorum and len(free) + 1 > len(best):
                best = [t] + free
        print(*best or ["none"])
      - |
        import json, sys
        data = json.load(sys.stdin)
        busy, quorum, length, day = data["busy"], data["quorum"], data["length"], data["day"]
        best = []
        for t in range(day[0], day[1] - length + 1):
            free = [i for i, spans in enumerate(busy) if all(e <= t or t + length <= s for s, e in spans)]
            if len(free) >= quorum and len(free) + 1 > len(best):
                best = [t] + free
        print(*best or ["none"])

  - id: push-later
    prompt: |
      `fixed` and `flexible` list [start, end]; there is at least one flexible event. Fixed events never move and
      may overlap each other. Take the flexible ones by original start, then by index. Each keeps its length and
      moves to the earliest start that is no earlier than its original start, no earlier than the new end of the
      flexible event taken before it, and overlaps no fixed event. Print the new starts on one line, in input
      order.

      Example input:
      {"fixed": [[45, 60], [90, 120], [75, 135]], "flexible": [[60, 75]]}
      Example output:
      60
    checks:
      - {stdin: '{"fixed": [[30, 90]], "flexible": [[90, 150], [90, 105], [15, 30]]}', stdout: 90 150 15}
      - {stdin: '{"fixed": [[120, 150], [240, 255]], "flexible": [[60, 105], [150, 195], [150, 195]]}', stdout: 60 150 195}
      - {stdin: '{"fixed": [[75, 135], [180, 240], [135, 225]], "flexible": [[45, 75], [0, 15], [45, 75]]}', stdout: 45 0 240}
      - {stdin: '{"fixed": [[45, 90], [120, 135], [255, 330]], "flexible": [[135, 195], [135, 165], [30, 75]]}', stdout: 180 330 135}
      - {stdin: '{"fixed": [[105, 180], [210, 240]], "flexible": [[0, 60]]}', stdout: '0'}
      - {stdin: '{"fixed": [], "flexible": [[30, 45]]}', stdout: '30'}
    reference: |
      import json, sys
      data = json.load(sys.stdin)
      fixed, flexible = data["fixed"], data["flexible"]
      starts, t = [0] * len(flexible), 0
      for i, (s, e) in sorted(enumerate(flexible), key=lambda item: item[1][0]):
          t = max(t, s)
          for a, b in sorted(fixed):
              if a < t + e - s and t < b:
                  t = b
          starts[i] = t
          t += e - s
      print(*starts)
    wrong:
      - |
        import json, sys
        data = json.load(sys.stdin)
        fixed, flexible = data["fixed"], data["flexible"]
        starts, t = [0] * len(flexible), 0
        for i, (s, e) in sorted(enumerate(flexible), key=lambda item: item[1][0]):
            t = max(t, s)
            for a, b in sorted(fixed):
                if a <= t + e - s and t < b:
                    t = b
            starts[i] = t
            t += e - s
        print(*starts)
      - |
        import json, sys
        data = json.load(sys.stdin)
        fixed, flexible = data["fixed"], data["flexible"]
        starts, t = [0] * len(flexible), 0
        for i, (s, e) in sorted(enumerate(flexible), key=lambda item: item[1][0]):
            t = max(t, s)
            for a, b in fixed:
                if a < t + e - s and t < b:
                    t = b
            starts[i] = t
            t += e - s
        print(*starts)
      - |
        import json, sys
        data = json.load(sys.stdin)
        fixed, flexible = data["fixed"], data["flexible"]
        starts, t = [0] * len(flexible), 0
        for i, (s, e) in sorted(enumerate(flexible), key=lambda item: item[1]):
            t = max(t, s)
            for a, b in sorted(fixed):
                if a < t + e - s and t < b:
                    t = b
            starts[i] = t
            t += e - s
        print(*starts)

  - id: fewest-cancellations
    prompt: |
      `events` lists up to 2000 [start, end], and there are `rooms` identical rooms. An event stays in one room
      throughout, and a room needs `reset` minutes between the end of one event and the start of the next. Print
      the smallest number of events to cancel so that all the others fit.

      Example input:
      {"events": [[90, 150], [15, 75], [60, 105], [135, 225], [135, 180]], "rooms": 2, "reset": 15}
      Example output:
      1
    checks:
      - {stdin: '{"events": [[105, 150], [75, 120], [0, 75], [120, 210], [15, 45], [45, 135], [30, 60], [0, 75]], "rooms": 3, "reset": 0}', stdout: '1'}
      - {stdin: '{"events": [[90, 180], [15, 45], [120, 135], [120, 180], [75, 135], [30, 120], [90, 135], [45, 60]], "rooms": 2, "reset": 0}', stdout: '3'}
      - {stdin: '{"events": [[0, 30], [60, 90], [135, 225], [135, 165], [135, 225]], "rooms": 2, "reset": 15}', stdout: '1'}
      - {stdin: '{"events": [[45, 60], [75, 165], [60, 150], [60, 75]], "rooms": 1, "reset": 0}', stdout: '1'}
      - {stdin: '{"events": [[60, 120], [45, 60], [90, 105], [150, 165]], "rooms": 3, "reset": 0}', stdout: '0'}
      - {stdin: '{"events": [[15, 30], [75, 135], [0, 75]], "rooms": 1, "reset": 0}', stdout: '1'}
      - {stdin: '{"events": [[60, 90], [45, 60], [0, 75]], "rooms": 1, "reset": 15}', stdout: '2'}
      - {stdin: '{"events": [[60, 120], [600, 645], [525, 615], [1230, 1260], [1185, 1275], [1125, 1170], [795, 870], [990, 1065], [885, 975], [1215, 1320], [555, 660], [1080, 1185], [60, 165], [285, 345], [0, 120], [1185, 1290], [1065, 1125], [60, 180], [1260, 1335], [1035, 1125], [435, 465], [1125, 1200], [225, 285], [75, 90], [1320, 1380], [825, 840], [15, 135], [225, 270], [960, 1035], [450, 465], [1005, 1110], [90, 120], [645, 690], [480, 600], [105, 195], [420, 480], [225, 255], [315, 375], [525, 570], [0, 120], [1200, 1305], [90, 165], [465, 540], [1185, 1290], [90, 210], [615, 630], [105, 150], [75, 105], [90, 120], [915, 930], [165, 285], [600, 645], [600, 630], [660, 765], [1230, 1335], [1125, 1200], [690, 765], [360, 450], [810, 840], [240, 255]], "rooms": 2, "reset": 15}', stdout: '34'}
    reference: |
      import json, sys
      data = json.load(sys.stdin)
      events, rooms, reset = data["events"], data["rooms"], data["reset"]
      free, cancelled = [0] * rooms, 0
      for s, e in sorted(events, key=lambda event: event[1]):
          ready = [t for t in free if t <= s]
          if ready:
              free[free.index(max(ready))] = e + reset
          else:
              cancelled += 1
      print(cancelled)
    wrong:
      - |
        import json, sys
        data = json.load(sys.stdin)
        events, rooms, reset = data["events"], data["rooms"], data["reset"]
        free, cancelled = [0] * rooms, 0
        for s, e in sorted(events, key=lambda event: event[1]):
            ready = [t for t in free if t <= s]
            if ready:
                free[free.index(min(ready))] = e + reset
            else:
                cancelled += 1
        print(cancelled)
      - |
        import json, sys
        data = json.load(sys.stdin)
        events, rooms, reset = data["events"], data["rooms"], data["reset"]
        free, cancelled = [0] * rooms, 0
        for s, e in sorted(events, key=lambda event: event[1]):
            ready = [t for t in free if t < s]
            if ready:
                free[free.index(max(ready))] = e + reset
            else:
                cancelled += 1
        print(cancelled)
      - |
        import json, sys
        data = json.load(sys.stdin)
        events, rooms, reset = data["events"], data["rooms"], data["reset"]
        free, cancelled = [0] * rooms, 0
        for s, e in sorted(events, key=lambda event: event[0]):
            ready = [t for t in free if t <= s]
            if ready:
                free[free.index(max(ready))] = e + reset
            else:
                cancelled += 1
        print(cancelled)

  - id: tangles
    prompt: |
      `events` lists [start, end, people]. Two events conflict when they overlap and share a person. An event
      whose end equals its start is a reminder and overlaps nothing. A tangle is a maximal set of two or more
      events joined by conflicts, directly or through others. Print each tangle's indexes in ascending order on a
      line of its own, larger tangles first and then by lowest index, or `none`.

      Example input:
      {"events": [[180, 240, ["al", "cy"]], [180, 180, ["bo"]], [165, 225, ["al"]], [150, 240, ["al"]], [45, 45, ["cy"]]]}
      Example output:
      0 2 3
    checks:
      - stdin: '{"events": [[60, 150, ["cy"]], [120, 120, ["al"]], [75, 105, ["di"]], [60, 90, ["bo"]], [105, 165, ["cy", "al"]], [105, 105, ["bo"]], [90, 120, ["di"]], [165, 165, ["bo", "di"]]]}'
        stdout: |-
          0 4
          2 6
      - {stdin: '{"events": [[105, 165, ["al", "bo"]], [90, 90, ["al"]], [60, 105, ["bo", "cy"]], [15, 15, ["cy"]], [90, 90, ["cy", "bo"]], [60, 75, ["al", "bo"]], [60, 60, ["cy", "di"]], [45, 75, ["al", "cy"]]]}', stdout: 2 5 7}
      - {stdin: '{"events": [[60, 60, ["di", "al"]], [150, 240, ["di"]], [90, 90, ["bo", "cy"]], [150, 165, ["di"]], [105, 135, ["di"]], [0, 60, ["cy", "al"]], [120, 165, ["bo", "di"]], [165, 180, ["bo"]]]}', stdout: 1 3 4 6}
      - stdin: '{"events": [[15, 105, ["di"]], [105, 180, ["cy", "al"]], [60, 60, ["al", "cy"]], [165, 195, ["al"]], [60, 75, ["di"]], [150, 210, ["al"]], [150, 150, ["bo", "cy"]]]}'
        stdout: |-
          1 3 5
          0 4
      - {stdin: '{"events": [[45, 45, ["cy", "di"]], [135, 135, ["bo", "al"]], [60, 90, ["di"]], [105, 105, ["di", "al"]], [45, 45, ["di"]], [45, 90, ["bo", "cy"]], [120, 135, ["di", "bo"]]]}', stdout: none}
      - {stdin: '{"events": [[60, 90, ["cy"]], [15, 30, ["al"]], [45, 90, ["bo"]]]}', stdout: none}
    reference: |
      import json, sys
      data = json.load(sys.stdin)
      events = data["events"]
      def clash(a, b):
          return max(a[0], b[0]) < min(a[1], b[1]) and set(a[2]) & set(b[2])
      left, rows = list(range(len(events))), []
      while left:
          group = [left.pop(0)]
          for i in group:
              found = [j for j in left if clash(events[i], events[j])]
              left = [j for j in left if j not in found]
              group += found
          if len(group) > 1:
              rows.append(sorted(group))
      rows.sort(key=lambda group: (-len(group), group[0]))
      for row in rows or [["none"]]:
          print(*row)
    wrong:
      - |
        import json, sys
        data = json.load(sys.stdin)
        events = data["events"]
        def clash(a, b):
            return a[0] < b[1] and b[0] < a[1] and set(a[2]) & set(b[2])
        left, rows = list(range(len(events))), []
        while left:
            group = [left.pop(0)]
            for i in group:
                found = [j for j in left if clash(events[i], events[j])]
                left = [j for j in left if j not in found]
                group += found
            if len(group) > 1:
                rows.append(sorted(group))
        rows.sort(key=lambda group: (-len(group), group[0]))
        for row in rows or [["none"]]:
            print(*row)
      - |
        import json, sys
        data = json.load(sys.stdin)
        events = data["events"]
        def clash(a, b):
            return max(a[0], b[0]) < min(a[1], b[1]) and set(a[2]) & set(b[2])
        left, rows = list(range(len(events))), []
        while left:
            group = [left.pop(0)]
            for i in group[:1]:
                found = [j for j in left if clash(events[i], events[j])]
                left = [j for j in left if j not in found]
                group += found
            if len(group) > 1:
                rows.append(sorted(group))
        rows.sort(key=lambda group: (-len(group), group[0]))
        for row in rows or [["none"]]:
            print(*row)
      - |
        import json, sys
        data = json.load(sys.stdin)
        events = data["events"]
        def clash(a, b):
            return max(a[0], b[0]) < min(a[1], b[1]) and set(a[2]) & set(b[2])
        left, rows = list(range(len(events))), []
        while left:
            group = [left.pop(0)]
            for i in group:
                found = [j for j in left if clash(events[i], events[j])]
                left = [j for j in left if j not in found]
                group += found
            if len(group) > 1:
                rows.append(sorted(group))
        rows.sort(key=lambda group: (0, group[0]))
        for row in rows or [["none"]]:
            print(*row)

  - id: night-the-clocks-change
    prompt: |
      When `change` real minutes have passed since midnight, the wall clock jumps by `shift` minutes (positive is
      forward). `events` lists ["HH:MM", length]: a wall-clock start on that day, and a length in real minutes. A
      wall time that occurs twice means its first occurrence. One that is skipped is read as if the clock had not
      changed. Print `i j minutes` for each pair i < j that overlaps in real time, with the length of the overlap,
      one a line, sorted by i and then j, or `none`.

      Example input:
      {"change": 180, "shift": 30, "events": [["02:00", 90], ["03:30", 90], ["01:00", 90]]}
      Example output:
      0 1 30
      0 2 30
    checks:
      - {stdin: '{"change": 180, "shift": -60, "events": [["01:30", 30], ["03:00", 120], ["03:00", 30], ["02:30", 90]]}', stdout: 1 2 30}
      - stdin: '{"change": 120, "shift": 60, "events": [["02:00", 120], ["03:00", 90], ["04:30", 90]]}'
        stdout: |-
          0 1 90
          0 2 30
      - stdin: '{"change": 180, "shift": -60, "events": [["01:00", 60], ["01:30", 90], ["02:30", 120]]}'
        stdout: |-
          0 1 30
          1 2 30
      - stdin: '{"change": 180, "shift": 60, "events": [["03:30", 120], ["02:00", 60], ["03:00", 60], ["03:00", 120]]}'
        stdout: |-
          0 2 30
          0 3 90
          2 3 60
      - {stdin: '{"change": 120, "shift": 30, "events": [["02:00", 60], ["04:00", 60]]}', stdout: none}
      - stdin: '{"change": 180, "shift": 60, "events": [["01:00", 120], ["01:30", 120], ["02:30", 60], ["01:30", 120]]}'
        stdout: |-
          0 1 90
          0 2 30
          0 3 90
          1 2 60
          1 3 120
          2 3 60
    reference: |
      import json, sys
      data = json.load(sys.stdin)
      change, shift, events = data["change"], data["shift"], data["events"]
      spans = []
      for text, length in events:
          t = int(text[:2]) * 60 + int(text[3:])
          if t >= change + max(shift, 0):
              t -= shift
          spans.append((t, t + length))
      pairs = [(i, j, min(a[1], b[1]) - max(a[0], b[0])) for i, a in enumerate(spans) for j, b in enumerate(spans) if i < j]
      rows = [pair for pair in pairs if pair[2] > 0]
      for row in rows or [["none"]]:
          print(*row)
    wrong:
      - |
        import json, sys
        data = json.load(sys.stdin)
        change, shift, events = data["change"], data["shift"], data["events"]
        spans = []
        for text, length in events:
            t = int(text[:2]) * 60 + int(text[3:])
            if t > change + max(shift, 0):
                t -= shift
            spans.append((t, t + length))
        pairs = [(i, j, min(a[1], b[1]) - max(a[0], b[0])) for i, a in enumerate(spans) for j, b in enumerate(spans) if i < j]
        rows = [pair for pair in pairs if pair[2] > 0]
        for row in rows or [["none"]]:
            print(*row)
      - |
        import json, sys
        data = json.load(sys.stdin)
        change, shift, events = data["change"], data["shift"], data["events"]
        spans = []
        for text, length in events:
            t = int(text[:2]) * 60 + int(text[3:])
            if t >= change + shift:
                t -= shift
            spans.append((t, t + length))
        pairs = [(i, j, min(a[1], b[1]) - max(a[0], b[0])) for i, a in enumerate(spans) for j, b in enumerate(spans) if i < j]
        rows = [pair for pair in pairs if pair[2] > 0]
        for row in rows or [["none"]]:
            print(*row)
      - |
        import json, sys
        data = json.load(sys.stdin)
        change, shift, events = data["change"], data["shift"], data["events"]
        spans = []
        for text, length in events:
            t = int(text[:2]) * 60 + int(text[3:])
            if t >= change:
                t -= shift
            spans.append((t, t + length))
        pairs = [(i, j, min(a[1], b[1]) - max(a[0], b[0])) for i, a in enumerate(spans) for j, b in enumerate(spans) if i < j]
        rows = [pair for pair in pairs if pair[2] > 0]
        for row in rows or [["none"]]:
            print(*row)

  - id: focus-time
    prompt: |
      `meetings` lists [start, end]; they may overlap each other and reach outside `day`, a [start, end]. A gap is
      a maximal stretch of the day with no meeting. You skip gaps shorter than `shortest` minutes. In any other
      gap the first `warmup` minutes, which may be all of it, achieve nothing, and the rest go to a job that needs
      `work` minutes (at least 1). Print the time at which the job is finished, or `never`.

      Example input:
      {"meetings": [[270, 315]], "day": [15, 285], "work": 75, "warmup": 0, "shortest": 15}
      Example output:
      90
    checks:
      - {stdin: '{"meetings": [[75, 135], [120, 150], [240, 270], [300, 345], [75, 135]], "day": [30, 225], "work": 120, "warmup": 0, "shortest": 45}', stdout: '225'}
      - {stdin: '{"meetings": [[45, 105]], "day": [15, 210], "work": 75, "warmup": 30, "shortest": 45}', stdout: '210'}
      - {stdin: '{"meetings": [[60, 75], [120, 180], [30, 90]], "day": [45, 255], "work": 30, "warmup": 15, "shortest": 15}', stdout: '210'}
      - {stdin: '{"meetings": [[180, 225], [75, 105]], "day": [45, 225], "work": 60, "warmup": 15, "shortest": 30}', stdout: '165'}
      - {stdin: '{"meetings": [[0, 45], [90, 135], [45, 90]], "day": [45, 255], "work": 105, "warmup": 30, "shortest": 30}', stdout: never}
      - {stdin: '{"meetings": [], "day": [0, 240], "work": 30, "warmup": 0, "shortest": 45}', stdout: '30'}
      - {stdin: '{"meetings": [[45, 150]], "day": [0, 30], "work": 30, "warmup": 0, "shortest": 45}', stdout: 'never'}
      - {stdin: '{"meetings": [[45, 75]], "day": [30, 225], "work": 75, "warmup": 30, "shortest": 15}', stdout: '180'}
    reference: |
      import json, sys
      data = json.load(sys.stdin)
      meetings, day, work, warmup, shortest = data["meetings"], data["day"], data["work"], data["warmup"], data["shortest"]
      t = day[0]
      for s, e in sorted(meetings) + [[day[1], day[1]]]:
          gap = min(s, day[1]) - t
          if gap >= shortest:
              useful = max(0, gap - warmup)
              if useful >= work:
                  print(t + warmup + work)
                  break
              work -= useful
          t = max(t, e)
      else:
          print("never")
    wrong:
      - |
        import json, sys
        data = json.load(sys.stdin)
        meetings, day, work, warmup, shortest = data["meetings"], data["day"], data["work"], data["warmup"], data["shortest"]
        t = day[0]
        for s, e in sorted(meetings) + [[day[1], day[1]]]:
            gap = min(s, day[1]) - t
            if gap >= shortest:
                useful = max(0, gap - warmup)
                if useful > work:
                    print(t + warmup + work)
                    break
                work -= useful
            t = max(t, e)
        else:
            print("never")
      - |
        import json, sys
        data = json.load(sys.stdin)
        meetings, day, work, warmup, shortest = data["meetings"], data["day"], data["work"], data["warmup"], data["shortest"]
        t = day[0]
        for s, e in sorted(meetings) + [[day[1], day[1]]]:
            gap = min(s, day[1]) - t
            if gap >= shortest:
                useful = max(0, gap - warmup)
                if useful >= work:
                    print(t + warmup + work)
                    break
                work -= useful
            t = e
        else:
            print("never")
      - |
        import json, sys
        data = json.load(sys.stdin)
        meetings, day, work, warmup, shortest = data["meetings"], data["day"], data["work"], data["warmup"], data["shortest"]
        t = day[0]
        for s, e in sorted(meetings) + [[day[1], day[1]]]:
            gap = min(s, day[1]) - t
            if gap > shortest:
                useful = max(0, gap - warmup)
                if useful >= work:
                    print(t + warmup + work)
                    break
                work -= useful
            t = max(t, e)
        else:
            print("never")

  - id: laptop-shortage
    prompt: |
      An office owns `stock` laptops, numbered from 0. `loans` lists [start, end, how_many]. `repairs` lists
      [start, end, laptop], during which that laptop is out of use; repairs of one laptop may overlap. There is a
      shortage while the loans in progress need more laptops than are usable. Print `start end worst` for each
      maximal unbroken shortage, where worst is the most laptops lacking at any moment of it, one a line in time
      order, or `none`.

      Example input:
      {"stock": 5, "loans": [[165, 195, 3], [75, 135, 1], [0, 90, 3], [105, 150, 1], [45, 120, 3]], "repairs": []}
      Example output:
      45 90 2
    checks:
      - {stdin: '{"stock": 4, "loans": [[180, 210, 3], [105, 150, 2], [30, 90, 2], [90, 180, 3]], "repairs": [[105, 165, 0]]}', stdout: 105 150 2}
      - {stdin: '{"stock": 4, "loans": [[75, 165, 3], [150, 225, 1], [60, 105, 2], [165, 180, 3]], "repairs": [[90, 135, 0]]}', stdout: 75 105 2}
      - {stdin: '{"stock": 3, "loans": [[45, 135, 2], [60, 120, 1]], "repairs": [[75, 120, 0], [105, 135, 0]]}', stdout: 75 120 1}
      - {stdin: '{"stock": 4, "loans": [[135, 225, 2], [15, 60, 3], [90, 150, 3], [120, 135, 2], [90, 165, 1], [165, 210, 1]], "repairs": [[165, 195, 1], [105, 180, 1], [105, 135, 0], [0, 45, 0]]}', stdout: 105 150 4}
      - {stdin: '{"stock": 3, "loans": [[60, 150, 1]], "repairs": [[120, 135, 1], [165, 195, 0], [150, 240, 1]]}', stdout: none}
      - {stdin: '{"stock": 5, "loans": [[0, 75, 1]], "repairs": []}', stdout: none}
      - stdin: '{"stock": 3, "loans": [[45, 135, 2], [30, 90, 2]], "repairs": [[75, 120, 1], [105, 180, 0]]}'
        stdout: |-
          45 90 2
          105 120 1
    reference: |
      import json, sys
      data = json.load(sys.stdin)
      stock, loans, repairs = data["stock"], data["loans"], data["repairs"]
      cuts, rows = sorted({t for span in loans + repairs for t in span[:2]}), []
      for a, b in zip(cuts, cuts[1:]):
          broken = {laptop for s, e, laptop in repairs if s <= a < e}
          lacking = sum(n for s, e, n in loans if s <= a < e) - stock + len(broken)
          if lacking > 0:
              if rows and rows[-1][1] == a:
                  rows[-1][1:] = [b, max(rows[-1][2], lacking)]
              else:
                  rows.append([a, b, lacking])
      for row in rows or [["none"]]:
          print(*row)
    wrong:
      - |
        import json, sys
        data = json.load(sys.stdin)
        stock, loans, repairs = data["stock"], data["loans"], data["repairs"]
        cuts, rows = sorted({t for span in loans + repairs for t in span[:2]}), []
        for a, b in zip(cuts, cuts[1:]):
            broken = {laptop for s, e, laptop in repairs if s <= a < e}
            lacking = sum(n for s, e, n in loans if s <= a < e) - stock + len(broken)
            if lacking >= 0:
                if rows and rows[-1][1] == a:
                    rows[-1][1:] = [b, max(rows[-1][2], lacking)]
                else:
                    rows.append([a, b, lacking])
        for row in rows or [["none"]]:
            print(*row)
      - |
        import json, sys
        data = json.load(sys.stdin)
        stock, loans, repairs = data["stock"], data["loans"], data["repairs"]
        cuts, rows = sorted({t for span in loans + repairs for t in span[:2]}), []
        for a, b in zip(cuts, cuts[1:]):
            broken = [laptop for s, e, laptop in repairs if s <= a < e]
            lacking = sum(n for s, e, n in loans if s <= a < e) - stock + len(broken)
            if lacking > 0:
                if rows and rows[-1][1] == a:
                    rows[-1][1:] = [b, max(rows[-1][2], lacking)]
                else:
                    rows.append([a, b, lacking])
        for row in rows or [["none"]]:
            print(*row)

  - id: rolling-meeting-limit
    prompt: |
      `requests` lists at least one [start, end], handled in input order. A request that overlaps an accepted one
      gets `clash`. Otherwise, if accepting it would put more than `limit` minutes of meetings inside any span of
      `window` consecutive minutes, wherever that span starts, it gets `load`. Otherwise it is accepted and gets
      `ok`. Meetings partly inside a span count for the part inside. Print the results on one line.

      Example input:
      {"requests": [[255, 300], [75, 105], [45, 90]], "window": 180, "limit": 60}
      Example output:
      ok ok clash
    checks:
      - {stdin: '{"requests": [[240, 285], [165, 195], [30, 90], [90, 135], [90, 105]], "window": 180, "limit": 45}', stdout: ok load load load ok}
      - {stdin: '{"requests": [[90, 120], [90, 135], [15, 30], [0, 30], [270, 330], [15, 60]], "window": 180, "limit": 45}', stdout: ok clash ok clash load clash}
      - {stdin: '{"requests": [[75, 105], [210, 225], [300, 330], [300, 345], [45, 75], [195, 225], [180, 195]], "window": 180, "limit": 75}', stdout: ok ok ok clash ok clash load}
      - {stdin: '{"requests": [[195, 240], [210, 270], [30, 75], [30, 60], [150, 165], [210, 270], [240, 255]], "window": 180, "limit": 60}', stdout: ok clash ok clash load clash ok}
      - {stdin: '{"requests": [[90, 135], [0, 30]], "window": 120, "limit": 75}', stdout: ok ok}
      - {stdin: '{"requests": [[195, 255], [30, 45], [180, 225], [195, 225], [195, 225], [165, 210], [165, 225]], "window": 90, "limit": 60}', stdout: ok ok clash clash clash clash clash}
    reference: |
      import json, sys
      data = json.load(sys.stdin)
      requests, window, limit = data["requests"], data["window"], data["limit"]
      taken, said = [], []
      for s, e in requests:
          trial = taken + [(s, e)]
          loads = [sum(max(0, min(b, t + window) - max(a, t)) for a, b in trial) for t, _ in trial]
          if any(a < e and s < b for a, b in taken):
              said.append("clash")
          elif max(loads) > limit:
              said.append("load")
          else:
              said.append("ok")
              taken = trial
      print(*said)
    wrong:
      - |
        import json, sys
        data = json.load(sys.stdin)
        requests, window, limit = data["requests"], data["window"], data["limit"]
        taken, said = [], []
        for s, e in requests:
            trial = taken + [(s, e)]
            loads = [sum(max(0, min(b, t + window) - max(a, t)) for a, b in trial) for t, _ in trial]
            if any(a < e and s < b for a, b in taken):
                said.append("clash")
            elif max(loads) >= limit:
                said.append("load")
            else:
                said.append("ok")
                taken = trial
        print(*said)
      - |
        import json, sys
        data = json.load(sys.stdin)
        requests, window, limit = data["requests"], data["window"], data["limit"]
        taken, said = [], []
        for s, e in requests:
            trial = taken + [(s, e)]
            loads = [sum(max(0, min(b, t + window) - max(a, t)) for a, b in trial) for t in [s, e - window]]
            if any(a < e and s < b for a, b in taken):
                said.append("clash")
            elif max(loads) > limit:
                said.append("load")
            else:
                said.append("ok")
                taken = trial
        print(*said)
      - |
        import json, sys
        data = json.load(sys.stdin)
        requests, window, limit = data["requests"], data["window"], data["limit"]
        taken, said = [], []
        for s, e in requests:
            trial = taken + [(s, e)]
            loads = [sum(max(0, min(b, t + window) - max(a, t)) for a, b in trial) for t in range(0, e, window)]
            if any(a < e and s < b for a, b in taken):
                said.append("clash")
            elif max(loads) > limit:
                said.append("load")
            else:
                said.append("ok")
                taken = trial
        print(*said)

  - id: shift-a-series
    prompt: |
      `series` (at least one) and `others` list [start, end]. Move every event of the series by the same whole
      number of minutes, so that none overlaps any of `others` and all lie within `day`, a [start, end]. Events of
      the series may overlap each other. Times go up to 1000000000, with at most 30 events in each list. Print the
      shift with the smallest absolute value (negative is earlier; on a tie choose later), or `none`.

      Example input:
      {"series": [[330000000, 360000000]], "others": [[300000000, 360000000]], "day": [0, 690000000]}
      Example output:
      30000000
    checks:
      - {stdin: '{"series": [[15, 30]], "others": [[15, 30]], "day": [0, 255]}', stdout: '15'}
      - {stdin: '{"series": [[165, 180]], "others": [[150, 195]], "day": [30, 210]}', stdout: '30'}
      - {stdin: '{"series": [[165, 195], [150, 180], [30, 60]], "others": [[75, 105], [105, 135], [0, 45]], "day": [0, 210]}', stdout: '15'}
      - {stdin: '{"series": [[165, 195], [150, 165]], "others": [[150, 180]], "day": [0, 225]}', stdout: '30'}
      - {stdin: '{"series": [[210000000, 270000000], [60000000, 90000000], [30000000, 60000000]], "others": [[90000000, 180000000], [330000000, 420000000], [390000000, 450000000], [600000000, 660000000]], "day": [30000000, 480000000]}', stdout: '0'}
      - {stdin: '{"series": [[30000000, 90000000]], "others": [[90000000, 150000000], [240000000, 300000000], [150000000, 210000000], [150000000, 180000000]], "day": [60000000, 690000000]}', stdout: '270000000'}
      - {stdin: '{"series": [[30, 60]], "others": [[15, 195]], "day": [0, 210]}', stdout: 'none'}
      - {stdin: '{"series": [[15, 30]], "others": [[0, 45]], "day": [210, 255]}', stdout: '195'}
      - {stdin: '{"series": [[150, 180]], "others": [[75, 195]], "day": [0, 210]}', stdout: '-105'}
      - {stdin: '{"series": [[165, 180]], "others": [[150, 195]], "day": [0, 30]}', stdout: '-150'}
    reference: |
      import json, sys
      data = json.load(sys.stdin)
      series, others, day = data["series"], data["others"], data["day"]
      options = {0}
      for s, e in series:
          options |= {day[0] - s, day[1] - e} | {b - s for a, b in others} | {a - e for a, b in others}
      def fits(k):
          return all(day[0] <= s + k and e + k <= day[1] and all(e + k <= a or b <= s + k for a, b in others) for s, e in series)
      print(min(filter(fits, options), key=lambda k: (abs(k), -k), default="none"))
    wrong:
      - |
        import json, sys
        data = json.load(sys.stdin)
        series, others, day = data["series"], data["others"], data["day"]
        options = {0}
        for s, e in series:
            options |= {day[0] - s, day[1] - e} | {b - s for a, b in others} | {a - e for a, b in others}
        def fits(k):
            return all(day[0] <= s + k and e + k <= day[1] and all(e + k <= a or b <= s + k for a, b in others) for s, e in series)
        print(min(filter(fits, options), key=lambda k: (abs(k), k), default="none"))
      - |
        import json, sys
        data = json.load(sys.stdin)
        series, others, day = data["series"], data["others"], data["day"]
        options = {0}
        for s, e in series:
            options |= {day[0] - s, day[1] - e} | {b - s for a, b in others} | {a - e for a, b in others}
        def fits(k):
            return all(day[0] <= s + k and e + k < day[1] and all(e + k <= a or b <= s + k for a, b in others) for s, e in series)
        print(min(filter(fits, options), key=lambda k: (abs(k), -k), default="none"))
