name: coding-drift
kind: code
domain: coding
description: Write Python that measures and corrects portfolio drift. It runs against hidden inputs.
system: |
  Reply with one complete Python 3.9 program in a code block, using only the standard library. It reads one JSON
  object from standard input and prints only what is asked for.
  Unless the problem says otherwise: asset classes are indexed from 0; values are not negative and have a positive
  total; a class's weight is its percentage of the total; targets are percentages that sum to 100; drift is weight
  less target, in percentage points; a class is out of band when its absolute drift is strictly greater than the
  band. Targets and bands may have decimals. Comparisons and ties are exact, with no tolerance.

cases:
  - id: tighter-of-two-bands
    prompt: |
      `values` and `targets` describe the classes. Each class has its own band: the smaller of `points` percentage
      points and `relative` percent of its target, but never less than `floor` points. A class whose target is 0
      is an exception: its band is 0. Print `index over` or `index under` for each class that is out of band, one
      a line by index, or `none`.

      Example input:
      {"values": [500, 1100], "targets": [12.5, 87.5], "points": 12.5, "relative": 50, "floor": 6.25}
      Example output:
      0 over
      1 under
    checks:
      - {stdin: '{"values": [300, 500], "targets": [25, 75], "points": 12.5, "relative": 50, "floor": 3.125}', stdout: none}
      - stdin: '{"values": [300, 50, 150, 300], "targets": [25, 37.5, 37.5, 0], "points": 12.5, "relative": 50, "floor": 3.125}'
        stdout: |-
          1 under
          2 under
          3 over
      - stdin: '{"values": [50, 150, 550, 50], "targets": [12.5, 37.5, 50, 0], "points": 12.5, "relative": 25, "floor": 6.25}'
        stdout: |-
          1 under
          2 over
          3 over
      - stdin: '{"values": [150, 150, 500], "targets": [0, 37.5, 62.5], "points": 12.5, "relative": 50, "floor": 3.125}'
        stdout: |-
          0 over
          1 under
      - stdin: '{"values": [600, 200], "targets": [25, 75], "points": 12.5, "relative": 25, "floor": 6.25}'
        stdout: |-
          0 over
          1 under
      - stdin: '{"values": [350, 100, 150, 1000], "targets": [50, 25, 25, 0], "points": 12.5, "relative": 25, "floor": 6.25}'
        stdout: |-
          0 under
          1 under
          2 under
          3 over
      - {stdin: '{"values": [50, 350], "targets": [25, 75], "points": 12.5, "relative": 25, "floor": 6.25}', stdout: '0 under'}
    reference: |
      import json, sys
      from fractions import Fraction
      data = json.load(sys.stdin, parse_float=Fraction)
      values, targets, points, relative, floor = data["values"], data["targets"], data["points"], data["relative"], data["floor"]
      rows = []
      for i, (v, t) in enumerate(zip(values, targets)):
          band = max(floor, min(points, Fraction(t * relative) / 100)) if t else 0
          d = Fraction(100 * v, sum(values)) - t
          if abs(d) > band:
              rows.append((i, "over" if d > 0 else "under"))
      for row in rows or [["none"]]:
          print(*row)
    wrong:
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        values, targets, points, relative, floor = data["values"], data["targets"], data["points"], data["relative"], data["floor"]
        rows = []
        for i, (v, t) in enumerate(zip(values, targets)):
            band = max(floor, min(points, Fraction(t * relative) / 100)) if t else 0
            d = Fraction(100 * v, sum(values)) - t
            if abs(d) >= band:
                rows.append((i, "over" if d > 0 else "under"))
        for row in rows or [["none"]]:
            print(*row)
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        values, targets, points, relative, floor = data["values"], data["targets"], data["points"], data["relative"], data["floor"]
        rows = []
        for i, (v, t) in enumerate(zip(values, targets)):
            band = max(floor, min(points, Fraction(t * relative) / 100))
            d = Fraction(100 * v, sum(values)) - t
            if abs(d) > band:
                rows.append((i, "over" if d > 0 else "under"))
        for row in rows or [["none"]]:
            print(*row)
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        values, targets, points, relative, floor = data["values"], data["targets"], data["points"], data["relative"], data["floor"]
        rows = []
        for i, (v, t) in enumerate(zip(values, targets)):
            band = max(floor, max(points, Fraction(t * relative) / 100)) if t else 0
            d = Fraction(100 * v, sum(values)) - t
            if abs(d) > band:
                rows.append((i, "over" if d > 0 else "under"))
        for row in rows or [["none"]]:
            print(*row)

  - id: funds-of-funds
    prompt: |
      `held` maps names to values. A name is either a class index written as text, or a key of `funds`. `funds`
      maps each fund to its make-up: names (classes or other funds, without cycles) and their percentages, which
      sum to 100. Look through all funds to find the value in each class, and compare with `targets` and `band`.
      Print `index over` or `index under` for each class that is out of band, one a line by index, or `none`.

      Example input:
      {"funds": {"P": {"0": 25, "Q": 75}, "Q": {"2": 25, "1": 75}, "R": {"2": 25, "1": 75}}, "held": {"1": 2700, "2": 500}, "targets": [12.5, 25, 62.5], "band": 6.25}
      Example output:
      0 under
      1 over
      2 under
    checks:
      - stdin: '{"funds": {"P": {"R": 50, "0": 50}, "Q": {"1": 25, "R": 75}, "R": {"2": 50, "1": 50}}, "held": {"2": 800, "0": 800}, "targets": [12.5, 12.5, 75], "band": 12.5}'
        stdout: |-
          0 over
          2 under
      - {stdin: '{"funds": {"P": {"R": 25, "0": 75}, "Q": {"R": 25, "2": 75}, "R": {"2": 25, "0": 75}}, "held": {"1": 600, "2": 1000}, "targets": [12.5, 25, 62.5], "band": 12.5}', stdout: none}
      - stdin: '{"funds": {"P": {"Q": 50, "0": 50}, "Q": {"1": 25, "2": 75}, "R": {"0": 25, "1": 75}}, "held": {"P": 900, "1": 700}, "targets": [62.5, 25, 12.5], "band": 12.5}'
        stdout: |-
          0 under
          1 over
      - stdin: '{"funds": {"P": {"R": 50, "Q": 50}, "Q": {"R": 25, "1": 75}, "R": {"2": 50, "1": 50}}, "held": {"2": 700, "Q": 2500}, "targets": [62.5, 25, 12.5], "band": 12.5}'
        stdout: |-
          0 under
          1 over
          2 over
      - stdin: '{"funds": {"P": {"Q": 25, "0": 75}, "Q": {"1": 50, "R": 50}, "R": {"1": 25, "0": 75}}, "held": {"1": 900, "0": 700}, "targets": [25, 50, 25], "band": 12.5}'
        stdout: |-
          0 over
          2 under
      - stdin: '{"funds": {"P": {"Q": 50, "0": 50}, "Q": {"1": 25, "R": 75}, "R": {"0": 50, "1": 50}}, "held": {"0": 200, "2": 1400}, "targets": [50, 25, 25], "band": 6.25}'
        stdout: |-
          0 under
          1 under
          2 over
    reference: |
      import json, sys
      from fractions import Fraction
      data = json.load(sys.stdin, parse_float=Fraction)
      funds, held, targets, band = data["funds"], data["held"], data["targets"], data["band"]
      values, pending = [0] * len(targets), list(held.items())
      while pending:
          name, value = pending.pop()
          if name in funds:
              pending += [(part, Fraction(value * share) / 100) for part, share in funds[name].items()]
          else:
              values[int(name)] += value
      drifts = [Fraction(100 * v) / sum(values) - t for v, t in zip(values, targets)]
      rows = [(i, "over" if d > 0 else "under") for i, d in enumerate(drifts) if abs(d) > band]
      for row in rows or [["none"]]:
          print(*row)
    wrong:
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        funds, held, targets, band = data["funds"], data["held"], data["targets"], data["band"]
        values, pending = [0] * len(targets), list(held.items())
        while pending:
            name, value = pending.pop()
            if name in funds:
                pending += [(part, Fraction(value * share) / 100) for part, share in funds[name].items()]
            else:
                values[int(name)] += value
        drifts = [Fraction(100 * v) / sum(values) - t for v, t in zip(values, targets)]
        rows = [(i, "over" if d > 0 else "under") for i, d in enumerate(drifts) if abs(d) >= band]
        for row in rows or [["none"]]:
            print(*row)
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        funds, held, targets, band = data["funds"], data["held"], data["targets"], data["band"]
        values, pending = [0] * len(targets), list(held.items())
        while pending:
            name, value = pending.pop()
            if name in funds:
                pending += [(part, Fraction(value * share) / 100) for part, share in funds[name].items()]
            else:
                values[int(name)] = value
        drifts = [Fraction(100 * v) / sum(values) - t for v, t in zip(values, targets)]
        rows = [(i, "over" if d > 0 else "under") for i, d in enumerate(drifts) if abs(d) > band]
        for row in rows or [["none"]]:
            print(*row)

  - id: share-out-a-deposit
    prompt: |
      A positive whole amount `cash` is added to a portfolio with `values` and `targets`. A class's shortfall is
      its target share of the new total less its value, or 0 if that is negative. Split the cash in proportion to
      the shortfalls and round each part down. Hand out the units left over, one each, to the classes that lost
      the largest fractions; on a tie the lower index. Print the amounts on one line.

      Example input:
      {"values": [45, 35], "targets": [12.5, 87.5], "cash": 30}
      Example output:
      0 30
    checks:
      - {stdin: '{"values": [5, 15, 20, 40], "targets": [12.5, 25, 25, 37.5], "cash": 106}', stdout: 18 32 26 30}
      - {stdin: '{"values": [15, 60, 5], "targets": [37.5, 37.5, 25], "cash": 108}', stdout: 56 10 42}
      - {stdin: '{"values": [30, 50, 20], "targets": [25, 25, 50], "cash": 61}', stdout: 9 0 52}
      - {stdin: '{"values": [35, 45], "targets": [37.5, 62.5], "cash": 71}', stdout: 22 49}
      - {stdin: '{"values": [50, 30], "targets": [75, 25], "cash": 9}', stdout: 9 0}
      - {stdin: '{"values": [15, 10, 35, 20], "targets": [25, 25, 25, 25], "cash": 88}', stdout: 27 32 7 22}
    reference: |
      import json, sys
      import math
      from fractions import Fraction
      data = json.load(sys.stdin, parse_float=Fraction)
      values, targets, cash = data["values"], data["targets"], data["cash"]
      total = sum(values) + cash
      short = [max(0, Fraction(t * total) / 100 - v) for v, t in zip(values, targets)]
      exact = [cash * s / sum(short) for s in short]
      parts = [math.floor(x) for x in exact]
      for i in sorted(range(len(parts)), key=lambda i: (parts[i] - exact[i], i))[: cash - sum(parts)]:
          parts[i] += 1
      print(*parts)
    wrong:
      - |
        import json, sys
        import math
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        values, targets, cash = data["values"], data["targets"], data["cash"]
        total = sum(values) + cash
        short = [max(0, Fraction(t * total) / 100 - v) for v, t in zip(values, targets)]
        exact = [cash * s / sum(short) for s in short]
        parts = [math.floor(x) for x in exact]
        for i in sorted(range(len(parts)), key=lambda i: (parts[i] - exact[i], -i))[: cash - sum(parts)]:
            parts[i] += 1
        print(*parts)
      - |
        import json, sys
        import math
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        values, targets, cash = data["values"], data["targets"], data["cash"]
        total = sum(values) + 1
        short = [max(0, Fraction(t * total) / 100 - v) for v, t in zip(values, targets)]
        exact = [cash * s / sum(short) for s in short]
        parts = [math.floor(x) for x in exact]
        for i in sorted(range(len(parts)), key=lambda i: (parts[i] - exact[i], i))[: cash - sum(parts)]:
            parts[i] += 1
        print(*parts)

  - id: least-cash-to-fix
    prompt: |
      `values` are whole amounts, with `targets` and a positive `band`. You may add a whole amount, 0 or more, to
      each class, and may not sell. Print the smallest total that you can add so that no class is out of band. The
      answer is below 10000.

      Example input:
      {"values": [10, 10], "targets": [87.5, 12.5], "band": 6.25}
      Example output:
      34
    checks:
      - {stdin: '{"values": [7, 10, 3], "targets": [12.5, 25, 62.5], "band": 12.5}', stdout: '14'}
      - {stdin: '{"values": [5, 3, 3, 5], "targets": [12.5, 12.5, 50, 25], "band": 12.5}', stdout: '5'}
      - {stdin: '{"values": [1, 10, 9], "targets": [25, 62.5, 12.5], "band": 6.25}', stdout: '28'}
      - {stdin: '{"values": [26, 3, 3], "targets": [75, 12.5, 12.5], "band": 6.25}', stdout: '0'}
      - {stdin: '{"values": [11, 9], "targets": [50, 50], "band": 12.5}', stdout: '0'}
      - {stdin: '{"values": [7, 9], "targets": [25, 75], "band": 6.25}', stdout: '7'}
      - {stdin: '{"values": [3, 9], "targets": [25, 75], "band": 6.25}', stdout: '0'}
    reference: |
      import json, sys
      import math
      from fractions import Fraction
      data = json.load(sys.stdin, parse_float=Fraction)
      values, targets, band = data["values"], data["targets"], data["band"]
      total = sum(values)
      while True:
          low = [max(v, math.ceil(Fraction((t - band) * total) / 100)) for v, t in zip(values, targets)]
          high = [math.floor(Fraction((t + band) * total) / 100) for t in targets]
          if all(a <= b for a, b in zip(low, high)) and sum(low) <= total <= sum(high):
              break
          total += 1
      print(total - sum(values))
    wrong:
      - |
        import json, sys
        import math
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        values, targets, band = data["values"], data["targets"], data["band"]
        total = sum(values)
        while True:
            low = [max(v, math.ceil(Fraction((t - band) * total) / 100)) for v, t in zip(values, targets)]
            high = [math.floor(Fraction((t + band) * total) / 100) for t in targets]
            if all(a <= b for a, b in zip(low, high)):
                break
            total += 1
        print(total - sum(values))
      - |
        import json, sys
        import math
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        values, targets, band = data["values"], data["targets"], data["band"]
        total = sum(values)
        while True:
            low = [max(v, math.ceil(Fraction((t - band) * total) / 100)) for v, t in zip(values, targets)]
            high = [math.ceil(Fraction((t + band) * total) / 100) - 1 for t in targets]
            if all(a <= b for a, b in zip(low, high)) and sum(low) <= total <= sum(high):
                break
            total += 1
        print(total - sum(values))

  - id: alert-without-flapping
    prompt: |
      `days` lists the class values on each day. A day's gap is the largest absolute drift from `targets`. An
      alert, off at first, is raised on the day that completes `patience` consecutive days with a gap above
      `band`. Once on, it stays on until a day whose gap is at most `clear` (which is below `band`), when it is
      cleared and counting starts afresh. Print `day raise` and `day clear` as they happen, one a line, or `none`.

      Example input:
      {"days": [[325, 75], [100, 300], [325, 75], [75, 325], [100, 300]], "targets": [50, 50], "band": 18.75, "clear": 12.5, "patience": 2}
      Example output:
      1 raise
    checks:
      - stdin: '{"days": [[125, 275], [25, 375], [225, 175], [175, 225], [150, 250]], "targets": [50, 50], "band": 18.75, "clear": 6.25, "patience": 1}'
        stdout: |-
          1 raise
          2 clear
      - stdin: '{"days": [[25, 375], [300, 100], [25, 375], [200, 200], [25, 375], [125, 275], [125, 275]], "targets": [50, 50], "band": 18.75, "clear": 6.25, "patience": 2}'
        stdout: |-
          1 raise
          3 clear
      - stdin: '{"days": [[275, 125], [325, 75], [375, 25], [325, 75], [300, 100], [250, 150], [75, 325], [300, 100], [100, 300]], "targets": [50, 50], "band": 18.75, "clear": 12.5, "patience": 1}'
        stdout: |-
          1 raise
          5 clear
          6 raise
      - {stdin: '{"days": [[325, 75], [275, 125], [100, 300], [250, 150], [25, 375], [225, 175], [50, 350], [200, 200], [350, 50]], "targets": [50, 50], "band": 25, "clear": 12.5, "patience": 3}', stdout: none}
      - {stdin: '{"days": [[75, 325], [25, 375], [350, 50], [50, 350]], "targets": [50, 50], "band": 25, "clear": 6.25, "patience": 2}', stdout: 1 raise}
      - stdin: '{"days": [[375, 25], [225, 175], [100, 300], [175, 225], [375, 25], [225, 175], [125, 275], [325, 75], [225, 175], [100, 300]], "targets": [50, 50], "band": 25, "clear": 6.25, "patience": 1}'
        stdout: |-
          0 raise
          1 clear
          4 raise
          5 clear
          7 raise
          8 clear
      - {stdin: '{"days": [[80, 160, 160], [80, 160, 160]], "targets": [50, 25, 25], "band": 18.75, "clear": 12.5, "patience": 2}', stdout: '1 raise'}
    reference: |
      import json, sys
      from fractions import Fraction
      data = json.load(sys.stdin, parse_float=Fraction)
      days, targets, band, clear, patience = data["days"], data["targets"], data["band"], data["clear"], data["patience"]
      rows, streak, on = [], 0, False
      for day, values in enumerate(days):
          gap = max(abs(Fraction(100 * v, sum(values)) - t) for v, t in zip(values, targets))
          streak = streak + 1 if gap > band else 0
          if not on and streak >= patience:
              on = True
              rows.append((day, "raise"))
          elif on and gap <= clear:
              on = False
              rows.append((day, "clear"))
      for row in rows or [["none"]]:
          print(*row)
    wrong:
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        days, targets, band, clear, patience = data["days"], data["targets"], data["band"], data["clear"], data["patience"]
        rows, streak, on = [], 0, False
        for day, values in enumerate(days):
            gap = max(abs(Fraction(100 * v, sum(values)) - t) for v, t in zip(values, targets))
            streak = streak + 1 if gap >= band else 0
            if not on and streak >= patience:
                on = True
                rows.append((day, "raise"))
            elif on and gap <= clear:
                on = False
                rows.append((day, "clear"))
        for row in rows or [["none"]]:
            print(*row)
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        days, targets, band, clear, patience = data["days"], data["targets"], data["band"], data["clear"], data["patience"]
        rows, streak, on = [], 0, False
        for day, values in enumerate(days):
            gap = max(abs(Fraction(100 * v, sum(values)) - t) for v, t in zip(values, targets))
            streak = streak + 1 if gap > band else 0
            if not on and streak >= patience:
                on = True
                rows.append((day, "raise"))
            elif on and gap < clear:
                on = False
                rows.append((day, "clear"))
        for row in rows or [["none"]]:
            print(*row)
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        days, targets, band, clear, patience = data["days"], data["targets"], data["band"], data["clear"], data["patience"]
        rows, streak, on = [], 0, False
        for day, values in enumerate(days):
            gap = max(abs(Fraction(100 * v, sum(values)) - t) for v, t in zip(values, targets))
            streak = streak + 1 if gap > band else streak
            if not on and streak >= patience:
                on = True
                rows.append((day, "raise"))
            elif on and gap <= clear:
                on = False
                rows.append((day, "clear"))
        for row in rows or [["none"]]:
            print(*row)

  - id: chained-currencies
    prompt: |
      `holdings` lists [class index, amount, currency]. `rates` lists [a, b, r], meaning that 1 unit of a is worth
      r units of b; a rate also works in reverse. The rates are consistent and link all the currencies, though
      perhaps only through others. Value everything in one currency and compare with `targets` and `band`. A class
      may have no holdings. Print `index over` or `index under` for each class that is out of band, one a line by
      index, or `none`.

      Example input:
      {"holdings": [[2, 300, "USD"], [0, 300, "USD"]], "rates": [["USD", "CHF", 0.25], ["USD", "EUR", 0.25], ["EUR", "SEK", 4]], "targets": [37.5, 50, 12.5], "band": 6.25}
      Example output:
      0 over
      1 under
      2 over
    checks:
      - stdin: '{"holdings": [[0, 100, "CHF"], [0, 400, "SEK"], [0, 200, "USD"], [2, 300, "USD"]], "rates": [["SEK", "EUR", 2], ["USD", "SEK", 0.5], ["USD", "CHF", 0.5]], "targets": [12.5, 12.5, 75], "band": 12.5}'
        stdout: |-
          0 over
          2 under
      - stdin: '{"holdings": [[1, 300, "USD"], [1, 400, "USD"]], "rates": [["USD", "EUR", 0.5], ["SEK", "CHF", 0.5], ["CHF", "EUR", 0.5]], "targets": [37.5, 50, 12.5], "band": 12.5}'
        stdout: |-
          0 under
          1 over
      - stdin: '{"holdings": [[1, 200, "USD"], [1, 100, "SEK"], [2, 200, "CHF"]], "rates": [["SEK", "CHF", 4], ["SEK", "EUR", 4], ["USD", "CHF", 2]], "targets": [37.5, 50, 12.5], "band": 12.5}'
        stdout: |-
          0 under
          1 over
      - stdin: '{"holdings": [[2, 200, "EUR"], [1, 300, "EUR"], [0, 400, "USD"], [0, 300, "EUR"]], "rates": [["USD", "CHF", 0.5], ["CHF", "EUR", 2], ["SEK", "CHF", 4]], "targets": [37.5, 37.5, 25], "band": 6.25}'
        stdout: |-
          0 over
          1 under
          2 under
      - {stdin: '{"holdings": [[0, 100, "USD"], [0, 100, "USD"], [2, 200, "USD"], [1, 200, "SEK"], [0, 400, "CHF"]], "rates": [["EUR", "SEK", 0.25], ["CHF", "USD", 0.5], ["SEK", "CHF", 4]], "targets": [37.5, 37.5, 25], "band": 6.25}', stdout: none}
      - stdin: '{"holdings": [[0, 400, "USD"], [2, 300, "USD"]], "rates": [["USD", "SEK", 2], ["CHF", "USD", 4], ["USD", "EUR", 2]], "targets": [25, 25, 50], "band": 6.25}'
        stdout: |-
          0 over
          1 under
          2 under
    reference: |
      import json, sys
      from fractions import Fraction
      data = json.load(sys.stdin, parse_float=Fraction)
      holdings, rates, targets, band = data["holdings"], data["rates"], data["targets"], data["band"]
      worth = {holdings[0][2]: Fraction(1)}
      for _ in rates:
          for a, b, r in rates:
              if a in worth:
                  worth[b] = worth[a] / r
              elif b in worth:
                  worth[a] = worth[b] * r
      values = [0] * len(targets)
      for i, amount, currency in holdings:
          values[i] += amount * worth[currency]
      drifts = [Fraction(100 * v) / sum(values) - t for v, t in zip(values, targets)]
      rows = [(i, "over" if d > 0 else "under") for i, d in enumerate(drifts) if abs(d) > band]
      for row in rows or [["none"]]:
          print(*row)
    wrong:
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        holdings, rates, targets, band = data["holdings"], data["rates"], data["targets"], data["band"]
        worth = {holdings[0][2]: Fraction(1)}
        for _ in rates:
            for a, b, r in rates:
                if a in worth:
                    worth[b] = worth[a] / r
                elif b in worth:
                    worth[a] = worth[b] * r
        values = [0] * len(targets)
        for i, amount, currency in holdings:
            values[i] += amount * worth[currency]
        drifts = [Fraction(100 * v) / sum(values) - t for v, t in zip(values, targets)]
        rows = [(i, "over" if d > 0 else "under") for i, d in enumerate(drifts) if abs(d) >= band]
        for row in rows or [["none"]]:
            print(*row)
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        holdings, rates, targets, band = data["holdings"], data["rates"], data["targets"], data["band"]
        worth = {holdings[0][2]: Fraction(1)}
        for _ in rates:
            for a, b, r in rates:
                if a in worth:
                    worth[b] = worth[a] / r
                elif b in worth:
                    worth[a] = worth[b] * r
        values = [0] * len(targets)
        for i, amount, currency in holdings:
            values[i] += amount / worth[currency]
        drifts = [Fraction(100 * v) / sum(values) - t for v, t in zip(values, targets)]
        rows = [(i, "over" if d > 0 else "under") for i, d in enumerate(drifts) if abs(d) > band]
        for row in rows or [["none"]]:
            print(*row)
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        holdings, rates, targets, band = data["holdings"], data["rates"], data["targets"], data["band"]
        worth = {holdings[0][2]: Fraction(1)}
        for _ in range(1):
            for a, b, r in rates:
                if a in worth:
                    worth[b] = worth[a] / r
                elif b in worth:
                    worth[a] = worth[b] * r
        values = [0] * len(targets)
        for i, amount, currency in holdings:
            values[i] += amount * worth[currency]
        drifts = [Fraction(100 * v) / sum(values) - t for v, t in zip(values, targets)]
        rows = [(i, "over" if d > 0 else "under") for i, d in enumerate(drifts) if abs(d) > band]
        for row in rows or [["none"]]:
            print(*row)

  - id: splits-and-trades
    prompt: |
      Class i starts with `shares[i]` shares. `ledger` lists, in any order, [day, "trade", i, change] and [day,
      "split", i, new, old]. Apply them by day; within a day splits come before trades, and otherwise input order
      holds. A split turns every `old` shares into `new`, with the resulting holding rounded down. A trade that
      would leave a negative holding is ignored. Value the final holdings at `prices` (the total is positive) and
      compare with `targets` and `band`. Print `index over` or `index under` for each class that is out of band,
      one a line by index, or `none`.

      Example input:
      {"shares": [7, 6, 4], "prices": [5, 10, 10], "ledger": [[1, "split", 0, 2, 1], [1, "trade", 1, -2]], "targets": [37.5, 25, 37.5], "band": 6.25}
      Example output:
      0 over
      2 under
    checks:
      - {stdin: '{"shares": [1, 4, 4], "prices": [10, 5, 10], "ledger": [[3, "split", 0, 2, 1]], "targets": [12.5, 12.5, 75], "band": 12.5}', stdout: 2 under}
      - stdin: '{"shares": [2, 8, 4], "prices": [10, 10, 10], "ledger": [[3, "split", 0, 1, 2], [2, "split", 0, 1, 2], [2, "split", 0, 1, 2], [2, "split", 0, 2, 1], [2, "split", 1, 1, 2]], "targets": [25, 62.5, 12.5], "band": 12.5}'
        stdout: |-
          0 under
          2 over
      - stdin: '{"shares": [3, 2, 4], "prices": [5, 10, 10], "ledger": [[3, "split", 1, 2, 1], [2, "trade", 1, -4], [2, "split", 1, 2, 1], [1, "split", 0, 1, 2]], "targets": [25, 62.5, 12.5], "band": 12.5}'
        stdout: |-
          0 under
          1 under
          2 over
      - stdin: '{"shares": [2, 4, 4], "prices": [10, 10, 10], "ledger": [[1, "trade", 0, -2]], "targets": [50, 37.5, 12.5], "band": 6.25}'
        stdout: |-
          0 under
          1 over
          2 over
      - {stdin: '{"shares": [6, 6, 4], "prices": [10, 5, 10], "ledger": [[3, "trade", 1, -8], [1, "split", 1, 3, 2], [3, "split", 1, 2, 1], [3, "split", 1, 2, 1]], "targets": [25, 62.5, 12.5], "band": 12.5}', stdout: none}
      - stdin: '{"shares": [8, 2, 4], "prices": [5, 10, 10], "ledger": [[3, "trade", 1, 3]], "targets": [25, 25, 50], "band": 6.25}'
        stdout: |-
          1 over
          2 under
      - {stdin: '{"shares": [3, 2, 4], "prices": [5, 10, 10], "ledger": [[3, "split", 1, 2, 1], [2, "trade", 1, -4], [2, "split", 1, 2, 2], [1, "split", 1, 1, 2]], "targets": [25, 25, 50], "band": 12.5}', stdout: 'none'}
    reference: |
      import json, sys
      from fractions import Fraction
      data = json.load(sys.stdin, parse_float=Fraction)
      shares, prices, ledger, targets, band = data["shares"], data["prices"], data["ledger"], data["targets"], data["band"]
      for day, kind, i, *rest in sorted(ledger, key=lambda entry: (entry[0], entry[1] != "split")):
          if kind == "split":
              shares[i] = shares[i] * rest[0] // rest[1]
          elif shares[i] + rest[0] >= 0:
              shares[i] += rest[0]
      values = [n * p for n, p in zip(shares, prices)]
      drifts = [Fraction(100 * v) / sum(values) - t for v, t in zip(values, targets)]
      rows = [(i, "over" if d > 0 else "under") for i, d in enumerate(drifts) if abs(d) > band]
      for row in rows or [["none"]]:
          print(*row)
    wrong:
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        shares, prices, ledger, targets, band = data["shares"], data["prices"], data["ledger"], data["targets"], data["band"]
        for day, kind, i, *rest in sorted(ledger, key=lambda entry: (entry[0], entry[1] != "split")):
            if kind == "split":
                shares[i] = shares[i] * rest[0] // rest[1]
            elif shares[i] + rest[0] >= 0:
                shares[i] += rest[0]
        values = [n * p for n, p in zip(shares, prices)]
        drifts = [Fraction(100 * v) / sum(values) - t for v, t in zip(values, targets)]
        rows = [(i, "over" if d > 0 else "under") for i, d in enumerate(drifts) if abs(d) >= band]
        for row in rows or [["none"]]:
            print(*row)
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        shares, prices, ledger, targets, band = data["shares"], data["prices"], data["ledger"], data["targets"], data["band"]
        for day, kind, i, *rest in sorted(ledger, key=lambda entry: (entry[0], 0)):
            if kind == "split":
                shares[i] = shares[i] * rest[0] // rest[1]
            elif shares[i] + rest[0] >= 0:
                shares[i] += rest[0]
        values = [n * p for n, p in zip(shares, prices)]
        drifts = [Fraction(100 * v) / sum(values) - t for v, t in zip(values, targets)]
        rows = [(i, "over" if d > 0 else "under") for i, d in enumerate(drifts) if abs(d) > band]
        for row in rows or [["none"]]:
            print(*row)
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        shares, prices, ledger, targets, band = data["shares"], data["prices"], data["ledger"], data["targets"], data["band"]
        for day, kind, i, *rest in sorted(ledger, key=lambda entry: (entry[0], entry[1] != "split")):
            if kind == "split":
                shares[i] = shares[i] * rest[0] // rest[1]
            elif shares[i] + rest[0] > 0:
                shares[i] += rest[0]
        values = [n * p for n, p in zip(shares, prices)]
        drifts = [Fraction(100 * v) / sum(values) - t for v, t in zip(values, targets)]
        rows = [(i, "over" if d > 0 else "under") for i, d in enumerate(drifts) if abs(d) > band]
        for row in rows or [["none"]]:
            print(*row)

  - id: trim-by-tax-lot
    prompt: |
      One stock, at `price` a share, is held in `lots` of [shares, cost per share, days held]. The rest of the
      portfolio is worth `other` (positive), and sale proceeds join it. Sell the fewest whole shares that leave
      the stock's weight at most `target` + `band`. Sell first from lots at a loss (cost above price), then from
      other lots held more than 365 days, then from the rest; within each group highest cost first. Part of a lot
      may be sold. Print `shares_sold gain`, where gain is proceeds less cost and may be negative.

      Example input:
      {"lots": [[5, 10, 366], [4, 12, 800]], "price": 10, "other": 80, "target": 12.5, "band": 12.5}
      Example output:
      5 -8
    checks:
      - {stdin: '{"lots": [[1, 8, 30], [1, 8, 365], [4, 10, 30], [1, 6, 365]], "price": 10, "other": 60, "target": 25, "band": 12.5}', stdout: 3 0}
      - {stdin: '{"lots": [[4, 4, 366], [6, 8, 365]], "price": 10, "other": 160, "target": 25, "band": 12.5}', stdout: 1 6}
      - {stdin: '{"lots": [[5, 12, 800], [6, 12, 800], [5, 10, 30], [1, 4, 365], [1, 8, 800]], "price": 10, "other": 40, "target": 12.5, "band": 12.5}', stdout: 13 -20}
      - {stdin: '{"lots": [[1, 10, 30], [4, 4, 366]], "price": 10, "other": 40, "target": 12.5, "band": 12.5}', stdout: 3 18}
      - {stdin: '{"lots": [[1, 8, 800]], "price": 10, "other": 40, "target": 25, "band": 12.5}', stdout: 0 0}
      - {stdin: '{"lots": [[5, 6, 30], [6, 12, 366], [6, 15, 30]], "price": 10, "other": 40, "target": 25, "band": 12.5}', stdout: 10 -38}
      - {stdin: '{"lots": [[1, 8, 30]], "price": 10, "other": 60, "target": 25, "band": 12.5}', stdout: '0 0'}
    reference: |
      import json, sys
      import math
      from fractions import Fraction
      data = json.load(sys.stdin, parse_float=Fraction)
      lots, price, other, target, band = data["lots"], data["price"], data["other"], data["target"], data["band"]
      count = sum(lot[0] for lot in lots)
      keep = math.floor(Fraction((target + band) * (count * price + other)) / (100 * price))
      sold = left = max(0, count - keep)
      gain = 0
      for n, cost, days in sorted(lots, key=lambda lot: (0 if lot[1] > price else 1 if lot[2] > 365 else 2, -lot[1])):
          n = min(n, left)
          left -= n
          gain += n * (price - cost)
      print(sold, gain)
    wrong:
      - |
        import json, sys
        import math
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        lots, price, other, target, band = data["lots"], data["price"], data["other"], data["target"], data["band"]
        count = sum(lot[0] for lot in lots)
        keep = math.floor(Fraction((target + band) * (count * price + other)) / (100 * price))
        sold = left = max(0, count - keep)
        gain = 0
        for n, cost, days in sorted(lots, key=lambda lot: (0 if lot[1] > price else 1 if lot[2] >= 365 else 2, -lot[1])):
            n = min(n, left)
            left -= n
            gain += n * (price - cost)
        print(sold, gain)
      - |
        import json, sys
        import math
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        lots, price, other, target, band = data["lots"], data["price"], data["other"], data["target"], data["band"]
        count = sum(lot[0] for lot in lots)
        keep = math.floor(Fraction((target + band) * (count * price + other)) / (100 * price))
        sold = left = max(0, count - keep)
        gain = 0
        for n, cost, days in sorted(lots, key=lambda lot: (0 if lot[1] >= price else 1 if lot[2] > 365 else 2, -lot[1])):
            n = min(n, left)
            left -= n
            gain += n * (price - cost)
        print(sold, gain)

  - id: best-whole-shares
    prompt: |
      There are up to 4 classes with `values` and `targets`, and a share of class i costs `prices[i]`. Spend at
      most `cash` on whole shares; cash never buys more than 12 of any one. Weights are measured against the sum
      of the values plus all of `cash`, spent or not. Minimise the sum of the classes' absolute drifts; on a tie
      spend less; on a further tie take the lexicographically smallest list of counts. Print the counts on one
      line.

      Example input:
      {"values": [60, 10, 90], "targets": [50, 37.5, 12.5], "prices": [20, 50, 30], "cash": 70}
      Example output:
      1 1 0
    checks:
      - {stdin: '{"values": [20, 110, 30], "targets": [25, 62.5, 12.5], "prices": [40, 20, 20], "cash": 40}', stdout: 1 0 0}
      - {stdin: '{"values": [30, 90, 40], "targets": [37.5, 12.5, 50], "prices": [30, 20, 30], "cash": 60}', stdout: 0 0 2}
      - {stdin: '{"values": [60, 130, 10], "targets": [37.5, 50, 12.5], "prices": [50, 30, 50], "cash": 110}', stdout: 1 1 0}
      - {stdin: '{"values": [50, 90, 20], "targets": [25, 12.5, 62.5], "prices": [20, 20, 30], "cash": 80}', stdout: 0 0 2}
      - {stdin: '{"values": [30, 40, 90], "targets": [25, 50, 25], "prices": [40, 30, 30], "cash": 80}', stdout: 0 2 0}
      - {stdin: '{"values": [90, 70, 40], "targets": [50, 12.5, 37.5], "prices": [50, 20, 40], "cash": 120}', stdout: 1 0 1}
      - {stdin: '{"values": [30, 90, 90], "targets": [25, 50, 25], "prices": [20, 30, 30], "cash": 80}', stdout: '2 1 0'}
    reference: |
      import json, sys
      from fractions import Fraction
      data = json.load(sys.stdin, parse_float=Fraction)
      values, targets, prices, cash = data["values"], data["targets"], data["prices"], data["cash"]
      total = sum(values) + cash
      def plans(i, left):
          if i == len(prices):
              return [(0, 0, [])]
          found = []
          for n in range(left // prices[i] + 1):
              cost = n * prices[i]
              drift = abs(Fraction(100 * (values[i] + cost), total) - targets[i])
              found += [(drift + d, cost + c, [n] + rest) for d, c, rest in plans(i + 1, left - cost)]
          return found
      print(*min(plans(0, cash))[2])
    wrong:
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        values, targets, prices, cash = data["values"], data["targets"], data["prices"], data["cash"]
        total = sum(values) + cash
        def plans(i, left):
            if i == len(prices):
                return [(0, 0, [])]
            found = []
            for n in range(max(1, (left - 1) // prices[i] + 1)):
                cost = n * prices[i]
                drift = abs(Fraction(100 * (values[i] + cost), total) - targets[i])
                found += [(drift + d, cost + c, [n] + rest) for d, c, rest in plans(i + 1, left - cost)]
            return found
        print(*min(plans(0, cash))[2])
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        values, targets, prices, cash = data["values"], data["targets"], data["prices"], data["cash"]
        total = sum(values)
        def plans(i, left):
            if i == len(prices):
                return [(0, 0, [])]
            found = []
            for n in range(left // prices[i] + 1):
                cost = n * prices[i]
                drift = abs(Fraction(100 * (values[i] + cost), total) - targets[i])
                found += [(drift + d, cost + c, [n] + rest) for d, c, rest in plans(i + 1, left - cost)]
            return found
        print(*min(plans(0, cash))[2])
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        values, targets, prices, cash = data["values"], data["targets"], data["prices"], data["cash"]
        total = sum(values) + cash
        def plans(i, left):
            if i == len(prices):
                return [(0, 0, [])]
            found = []
            for n in range(left // prices[i] + 1):
                cost = n * prices[i]
                drift = abs(Fraction(100 * (values[i] + cost), total) - targets[i])
                found += [(drift + d, -cost + c, [n] + rest) for d, c, rest in plans(i + 1, left - cost)]
            return found
        print(*min(plans(0, cash))[2])

  - id: glide-path
    prompt: |
      `path` lists at least one [age, targets], with distinct ages in any order. The investor's age is the number
      of whole years completed from `born` to `today` (YYYY-MM-DD; a birthday counts on the day, and nobody is
      born on 29 February). Between two listed ages each target changes linearly with that whole age; outside them
      the nearest listed targets hold. Compare `values` with the targets for today, using `band`. Print `index
      over` or `index under` for each class that is out of band, one a line by index, or `none`.

      Example input:
      {"values": [750, 100, 150], "path": [[40, [25, 37.5, 37.5]]], "born": "1982-06-15", "today": "2030-06-14", "band": 6.25}
      Example output:
      0 over
      1 under
      2 under
    checks:
      - stdin: '{"values": [350, 150, 300], "path": [[44, [25, 50, 25]], [40, [75, 12.5, 12.5]]], "born": "1988-06-15", "today": "2030-06-15", "band": 6.25}'
        stdout: |-
          1 under
          2 over
      - stdin: '{"values": [150, 250, 400], "path": [[40, [50, 37.5, 12.5]], [44, [62.5, 25, 12.5]]], "born": "1992-06-15", "today": "2030-11-01", "band": 6.25}'
        stdout: |-
          0 under
          2 over
      - {stdin: '{"values": [900, 150, 550], "path": [[48, [12.5, 25, 62.5]], [40, [75, 12.5, 12.5]]], "born": "1988-06-15", "today": "2030-06-15", "band": 6.25}', stdout: 2 over}
      - stdin: '{"values": [50, 350, 400], "path": [[44, [50, 37.5, 12.5]], [48, [62.5, 12.5, 25]], [40, [25, 62.5, 12.5]]], "born": "1988-06-15", "today": "2030-02-20", "band": 6.25}'
        stdout: |-
          0 under
          1 under
          2 over
      - {stdin: '{"values": [500, 300, 200], "path": [[48, [50, 25, 25]], [44, [25, 37.5, 37.5]], [40, [25, 12.5, 62.5]]], "born": "1981-06-15", "today": "2030-02-20", "band": 6.25}', stdout: none}
      - stdin: '{"values": [50, 200, 550], "path": [[48, [25, 25, 50]]], "born": "1984-06-15", "today": "2030-06-15", "band": 6.25}'
        stdout: |-
          0 under
          2 over
      - stdin: '{"values": [350, 50, 300], "path": [[44, [25, 50, 25]], [48, [50, 25, 25]]], "born": "1988-06-15", "today": "2030-06-15", "band": 6.25}'
        stdout: |-
          0 over
          1 under
          2 over
      - stdin: '{"values": [350, 250, 300], "path": [[44, [25, 50, 25]], [48, [25, 25, 50]]], "born": "1981-06-15", "today": "2030-06-15", "band": 6.25}'
        stdout: |-
          0 over
          2 under
    reference: |
      import json, sys
      from fractions import Fraction
      data = json.load(sys.stdin, parse_float=Fraction)
      values, path, born, today, band = data["values"], data["path"], data["born"], data["today"], data["band"]
      age = int(today[:4]) - int(born[:4]) - (today[5:] < born[5:])
      path.sort()
      targets = path[0][1] if age <= path[0][0] else path[-1][1]
      for (a, first), (b, second) in zip(path, path[1:]):
          if a <= age <= b:
              targets = [x + (y - x) * Fraction(age - a, b - a) for x, y in zip(first, second)]
      drifts = [Fraction(100 * v) / sum(values) - t for v, t in zip(values, targets)]
      rows = [(i, "over" if d > 0 else "under") for i, d in enumerate(drifts) if abs(d) > band]
      for row in rows or [["none"]]:
          print(*row)
    wrong:
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        values, path, born, today, band = data["values"], data["path"], data["born"], data["today"], data["band"]
        age = int(today[:4]) - int(born[:4]) - (today[5:] < born[5:])
        path.sort()
        targets = path[0][1] if age <= path[0][0] else path[-1][1]
        for (a, first), (b, second) in zip(path, path[1:]):
            if a <= age <= b:
                targets = [x + (y - x) * Fraction(age - a, b - a) for x, y in zip(first, second)]
        drifts = [Fraction(100 * v) / sum(values) - t for v, t in zip(values, targets)]
        rows = [(i, "over" if d > 0 else "under") for i, d in enumerate(drifts) if abs(d) >= band]
        for row in rows or [["none"]]:
            print(*row)
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        values, path, born, today, band = data["values"], data["path"], data["born"], data["today"], data["band"]
        age = int(today[:4]) - int(born[:4]) - (today[5:] <= born[5:])
        path.sort()
        targets = path[0][1] if age <= path[0][0] else path[-1][1]
        for (a, first), (b, second) in zip(path, path[1:]):
            if a <= age <= b:
                targets = [x + (y - x) * Fraction(age - a, b - a) for x, y in zip(first, second)]
        drifts = [Fraction(100 * v) / sum(values) - t for v, t in zip(values, targets)]
        rows = [(i, "over" if d > 0 else "under") for i, d in enumerate(drifts) if abs(d) > band]
        for row in rows or [["none"]]:
            print(*row)
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        values, path, born, today, band = data["values"], data["path"], data["born"], data["today"], data["band"]
        age = int(today[:4]) - int(born[:4]) - (today[5:] < born[5:])
        targets = path[0][1] if age <= path[0][0] else path[-1][1]
        for (a, first), (b, second) in zip(path, path[1:]):
            if a <= age <= b:
                targets = [x + (y - x) * Fraction(age - a, b - a) for x, y in zip(first, second)]
        drifts = [Fraction(100 * v) / sum(values) - t for v, t in zip(values, targets)]
        rows = [(i, "over" if d > 0 else "under") for i, d in enumerate(drifts) if abs(d) > band]
        for row in rows or [["none"]]:
            print(*row)

  - id: nested-sleeves
    prompt: |
      `tree` maps names to [target, content], where content is a value or another such mapping. A node's value is
      the sum of all values under it, and its weight and target are percentages of its parent (the whole
      portfolio, at the top). Report each node that is out of `band`, but nothing below a reported node. Where a
      parent, or the whole portfolio, is worth 0, report nothing below it. Print the paths, with names joined by
      `/`, one a line in ascending string order, or `none`.

      Example input:
      {"tree": {"b": [87.5, 100], "a": [12.5, {"a1": [25, 100], "a2": [75, 400]}]}, "band": 12.5}
      Example output:
      a
      b
    checks:
      - stdin: '{"tree": {"b": [62.5, {"b1": [75, 300], "b2": [25, {"b21": [87.5, 0], "b22": [12.5, 100]}]}], "a": [37.5, {"a1": [25, 400], "a2": [75, 0]}]}, "band": 12.5}'
        stdout: |-
          a/a1
          a/a2
          b/b2/b21
          b/b2/b22
      - {stdin: '{"tree": {"b": [37.5, {"b1": [75, 100], "b2": [25, 0]}], "a": [62.5, 300]}, "band": 25.0}', stdout: none}
      - stdin: '{"tree": {"b": [12.5, 200], "a": [87.5, {"a1": [25, 400], "a2": [75, 300]}]}, "band": 25.0}'
        stdout: |-
          a/a1
          a/a2
      - stdin: '{"tree": {"b": [62.5, 200], "a": [37.5, {"a1": [50, {"a11": [50, 100], "a12": [50, 200]}], "a2": [50, {"a21": [50, 0], "a22": [50, 400]}]}]}, "band": 25.0}'
        stdout: |-
          a
          b
      - {stdin: '{"tree": {"b": [37.5, 300], "a": [62.5, 400]}, "band": 25.0}', stdout: none}
      - {stdin: '{"tree": {"b": [25, 0], "a": [75, 300]}, "band": 25.0}', stdout: none}
      - {stdin: '{"tree": {"a": [12.5, {"a1": [50, 0], "a2": [50, 0]}], "b": [87.5, 100]}, "band": 12.5}', stdout: 'none'}
      - {stdin: '{"tree": {"a": [25, 0], "b": [75, 0]}, "band": 12.5}', stdout: 'none'}
    reference: |
      import json, sys
      from fractions import Fraction
      data = json.load(sys.stdin, parse_float=Fraction)
      tree, band = data["tree"], data["band"]
      def worth(content):
          return sum(worth(inner) for _, inner in content.values()) if isinstance(content, dict) else content
      def visit(content, prefix):
          if not isinstance(content, dict) or worth(content) == 0:
              return
          for name, (target, inner) in content.items():
              if abs(Fraction(100 * worth(inner), worth(content)) - target) > band:
                  yield prefix + name
              else:
                  yield from visit(inner, prefix + name + "/")
      print("\n".join(sorted(visit(tree, ""))) or "none")
    wrong:
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        tree, band = data["tree"], data["band"]
        def worth(content):
            return sum(worth(inner) for _, inner in content.values()) if isinstance(content, dict) else content
        def visit(content, prefix):
            if not isinstance(content, dict) or worth(content) == 0:
                return
            for name, (target, inner) in content.items():
                if abs(Fraction(100 * worth(inner), worth(content)) - target) >= band:
                    yield prefix + name
                else:
                    yield from visit(inner, prefix + name + "/")
        print("\n".join(sorted(visit(tree, ""))) or "none")
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        tree, band = data["tree"], data["band"]
        def worth(content):
            return sum(worth(inner) for _, inner in content.values()) if isinstance(content, dict) else content
        def visit(content, prefix):
            if not isinstance(content, dict) or worth(content) == 0:
                return
            for name, (target, inner) in content.items():
                if abs(Fraction(100 * worth(inner), worth(tree)) - target) > band:
                    yield prefix + name
                else:
                    yield from visit(inner, prefix + name + "/")
        print("\n".join(sorted(visit(tree, ""))) or "none")
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        tree, band = data["tree"], data["band"]
        def worth(content):
            return sum(worth(inner) for _, inner in content.values()) if isinstance(content, dict) else content
        def visit(content, prefix):
            if not isinstance(content, dict) or worth(content) == 0:
                return
            for name, (target, inner) in content.items():
                if abs(Fraction(100 * worth(inner), worth(content)) - target) > band:
                    yield prefix + name
                if True:
                    yield from visit(inner, prefix + name + "/")
        print("\n".join(sorted(visit(tree, ""))) or "none")

  - id: stale-quotes
    prompt: |
      Class i holds `shares[i]` shares (positive). `quotes` lists [class index, day, price], with positive prices.
      A class's price is its quote with the latest day not after `today`; of several on that day, the last in the
      list. A class with no such quote, or one more than `max_age` days old, is left out altogether, and the
      `targets` (all positive) of the others are scaled to sum to 100. Compare those classes using `band`, keeping
      their original indexes. Print `index over` or `index under` for each class that is out of band, one a line
      by index, or `none`.

      Example input:
      {"shares": [2, 4, 1], "quotes": [[1, 8, 20], [2, 7, 20], [0, 10, 30], [1, 10, 20]], "today": 10, "max_age": 3, "targets": [12.5, 12.5, 75], "band": 6.25}
      Example output:
      0 over
      1 over
      2 under
    checks:
      - stdin: '{"shares": [2, 3, 3], "quotes": [[0, 10, 10], [2, 7, 10], [2, 6, 40], [0, 11, 40], [1, 7, 30], [2, 6, 10]], "today": 10, "max_age": 3, "targets": [37.5, 12.5, 50], "band": 6.25}'
        stdout: |-
          0 under
          1 over
          2 under
      - stdin: '{"shares": [4, 4, 2], "quotes": [[2, 8, 40], [0, 8, 40], [2, 8, 30], [2, 7, 40], [1, 8, 20], [2, 9, 40], [2, 6, 30], [0, 8, 10]], "today": 10, "max_age": 2, "targets": [37.5, 12.5, 50], "band": 12.5}'
        stdout: |-
          0 under
          1 over
      - {stdin: '{"shares": [1, 1, 1], "quotes": [[2, 10, 20], [1, 11, 40], [2, 6, 10], [0, 11, 10], [1, 6, 20]], "today": 10, "max_age": 2, "targets": [25, 25, 50], "band": 6.25}', stdout: none}
      - {stdin: '{"shares": [1, 4, 1], "quotes": [[2, 10, 10], [2, 10, 30], [0, 10, 10], [2, 6, 10], [1, 10, 10]], "today": 10, "max_age": 3, "targets": [25, 25, 50], "band": 12.5}', stdout: 1 over}
      - {stdin: '{"shares": [2, 3, 4], "quotes": [[2, 7, 40], [2, 8, 20]], "today": 10, "max_age": 3, "targets": [25, 25, 50], "band": 12.5}', stdout: none}
      - stdin: '{"shares": [1, 3, 3], "quotes": [[2, 11, 10], [2, 10, 10], [2, 7, 10], [1, 10, 30], [0, 10, 10], [1, 11, 40], [0, 7, 40], [2, 8, 40]], "today": 10, "max_age": 3, "targets": [25, 25, 50], "band": 6.25}'
        stdout: |-
          0 under
          1 over
          2 under
      - stdin: '{"shares": [1, 4, 1], "quotes": [[2, 7, 40], [0, 8, 40]], "today": 10, "max_age": 3, "targets": [25, 25, 50], "band": 12.5}'
        stdout: |-
          0 over
          2 under
    reference: |
      import json, sys
      from fractions import Fraction
      data = json.load(sys.stdin, parse_float=Fraction)
      shares, quotes, today, max_age, targets, band = data["shares"], data["quotes"], data["today"], data["max_age"], data["targets"], data["band"]
      price = {i: p for i, day, p in sorted(quotes, key=lambda quote: quote[1]) if 0 <= today - day <= max_age}
      total, scale = sum(shares[i] * price[i] for i in price), sum(targets[i] for i in price)
      drifts = {i: Fraction(100 * shares[i] * price[i], total) - Fraction(100 * targets[i]) / scale for i in sorted(price)}
      rows = [(i, "over" if d > 0 else "under") for i, d in drifts.items() if abs(d) > band]
      for row in rows or [["none"]]:
          print(*row)
    wrong:
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        shares, quotes, today, max_age, targets, band = data["shares"], data["quotes"], data["today"], data["max_age"], data["targets"], data["band"]
        price = {i: p for i, day, p in sorted(quotes, key=lambda quote: quote[1]) if 0 <= today - day < max_age}
        total, scale = sum(shares[i] * price[i] for i in price), sum(targets[i] for i in price)
        drifts = {i: Fraction(100 * shares[i] * price[i], total) - Fraction(100 * targets[i]) / scale for i in sorted(price)}
        rows = [(i, "over" if d > 0 else "under") for i, d in drifts.items() if abs(d) > band]
        for row in rows or [["none"]]:
            print(*row)
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        shares, quotes, today, max_age, targets, band = data["shares"], data["quotes"], data["today"], data["max_age"], data["targets"], data["band"]
        price = {i: p for i, day, p in sorted(quotes, key=lambda quote: quote[1]) if today - day <= max_age}
        total, scale = sum(shares[i] * price[i] for i in price), sum(targets[i] for i in price)
        drifts = {i: Fraction(100 * shares[i] * price[i], total) - Fraction(100 * targets[i]) / scale for i in sorted(price)}
        rows = [(i, "over" if d > 0 else "under") for i, d in drifts.items() if abs(d) > band]
        for row in rows or [["none"]]:
            print(*row)
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        shares, quotes, today, max_age, targets, band = data["shares"], data["quotes"], data["today"], data["max_age"], data["targets"], data["band"]
        price = {i: p for i, day, p in sorted(quotes, key=lambda quote: quote[1]) if 0 <= today - day <= max_age}
        total, scale = sum(shares[i] * price[i] for i in price), sum(targets[i] for i in price)
        drifts = {i: Fraction(100 * shares[i] * price[i], total) - Fraction(100 * targets[i]) / scale for i in sorted(price)}
        rows = [(i, "over" if d > 0 else "under") for i, d in drifts.items() if abs(d) >= band]
        for row in rows or [["none"]]:
            print(*row)

  - id: statement-rounding
    prompt: |
      For each class of `values` and `targets`, round the drift to two decimals, halves away from zero. Write it
      with exactly two decimals and no sign: in square brackets if positive, such as `[3.10]`, in round brackets
      if negative, and as `flat` if it rounds to zero. Print `index text`, one class a line, by descending
      absolute rounded drift and then by index.

      Example input:
      {"values": [204824, 614407], "targets": [25, 75]}
      Example output:
      0 flat
      1 flat
    checks:
      - stdin: '{"values": [350, 700, 550], "targets": [12.5, 50, 37.5]}'
        stdout: |-
          0 [9.38]
          1 (6.25)
          2 (3.13)
      - stdin: '{"values": [700, 250, 650], "targets": [12.5, 62.5, 25]}'
        stdout: |-
          1 (46.88)
          0 [31.25]
          2 [15.63]
      - stdin: '{"values": [307218, 307176, 204800], "targets": [37.5, 37.5, 25]}'
        stdout: |-
          0 flat
          1 flat
          2 flat
      - stdin: '{"values": [102395, 716794], "targets": [12.5, 87.5]}'
        stdout: |-
          0 flat
          1 flat
      - stdin: '{"values": [50, 750], "targets": [25, 75]}'
        stdout: |-
          0 (18.75)
          1 [18.75]
      - stdin: '{"values": [600, 200, 250, 550], "targets": [12.5, 37.5, 37.5, 12.5]}'
        stdout: |-
          0 [25.00]
          1 (25.00)
          2 (21.88)
          3 [21.88]
    reference: |
      import json, sys
      import math
      from fractions import Fraction
      data = json.load(sys.stdin, parse_float=Fraction)
      values, targets = data["values"], data["targets"]
      rows = []
      for i, (v, t) in enumerate(zip(values, targets)):
          d = Fraction(100 * v, sum(values)) - t
          size = math.floor(abs(d) * 100 + Fraction(1, 2))
          digits = "%d.%02d" % divmod(size, 100)
          rows.append((-size, i, "flat" if size == 0 else f"[{digits}]" if d > 0 else f"({digits})"))
      for _, i, text in sorted(rows):
          print(i, text)
    wrong:
      - |
        import json, sys
        import math
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        values, targets = data["values"], data["targets"]
        rows = []
        for i, (v, t) in enumerate(zip(values, targets)):
            d = Fraction(100 * v, sum(values)) - t
            size = round(abs(d) * 100)
            digits = "%d.%02d" % divmod(size, 100)
            rows.append((-size, i, "flat" if size == 0 else f"[{digits}]" if d > 0 else f"({digits})"))
        for _, i, text in sorted(rows):
            print(i, text)
      - |
        import json, sys
        import math
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        values, targets = data["values"], data["targets"]
        rows = []
        for i, (v, t) in enumerate(zip(values, targets)):
            d = Fraction(100 * v, sum(values)) - t
            size = math.floor(abs(d) * 100 + Fraction(1, 2))
            digits = "%d.%02d" % divmod(size, 100)
            rows.append((-size, i, "flat" if d == 0 else f"[{digits}]" if d > 0 else f"({digits})"))
        for _, i, text in sorted(rows):
            print(i, text)

  - id: safe-price-range
    prompt: |
      Class 0 is `shares` shares of one stock. The other classes have the fixed positive values in `others`, and
      `targets` covers all classes, class 0 first. Every target is greater than `band`. Print `lowest highest`:
      the least and greatest positive whole share price at which no class at all is out of band, or `none` if
      there is no such price.

      Example input:
      {"shares": 2, "others": [34, 6], "targets": [25, 62.5, 12.5], "band": 6.25}
      Example output:
      5 9
    checks:
      - {stdin: '{"shares": 2, "others": [4, 28], "targets": [50, 25, 25], "band": 6.25}', stdout: none}
      - {stdin: '{"shares": 4, "others": [26, 6], "targets": [62.5, 25, 12.5], "band": 6.25}', stdout: 13 16}
      - {stdin: '{"shares": 2, "others": [20, 20], "targets": [75, 12.5, 12.5], "band": 6.25}', stdout: 44 86}
      - {stdin: '{"shares": 4, "others": [20, 12], "targets": [50, 37.5, 12.5], "band": 6.25}', stdout: 8 8}
      - {stdin: '{"shares": 2, "others": [20, 12], "targets": [62.5, 25, 12.5], "band": 6.25}', stdout: 21 35}
      - {stdin: '{"shares": 2, "others": [22, 10], "targets": [75, 12.5, 12.5], "band": 6.25}', stdout: 43 64}
      - {stdin: '{"shares": 1, "others": [30, 30, 30], "targets": [25, 25, 25, 25], "band": 6.25}', stdout: '21 40'}
    reference: |
      import json, sys
      import math
      from fractions import Fraction
      data = json.load(sys.stdin, parse_float=Fraction)
      shares, others, targets, band = data["shares"], data["others"], data["targets"], data["band"]
      rest = sum(others)
      low = [Fraction(100 * rest) / (100 - targets[0] + band)]
      high = [Fraction(100 * rest) / (100 - targets[0] - band)]
      for v, t in zip(others, targets[1:]):
          low.append(Fraction(100 * v) / (t + band))
          high.append(Fraction(100 * v) / (t - band))
      a, b = max(1, math.ceil((max(low) - rest) / shares)), math.floor((min(high) - rest) / shares)
      print(*((a, b) if a <= b else ["none"]))
    wrong:
      - |
        import json, sys
        import math
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        shares, others, targets, band = data["shares"], data["others"], data["targets"], data["band"]
        rest = sum(others)
        low = [Fraction(100 * rest) / (100 - targets[0] + band)]
        high = [Fraction(100 * rest) / (100 - targets[0] - band)]
        for v, t in []:
            low.append(Fraction(100 * v) / (t + band))
            high.append(Fraction(100 * v) / (t - band))
        a, b = max(1, math.ceil((max(low) - rest) / shares)), math.floor((min(high) - rest) / shares)
        print(*((a, b) if a <= b else ["none"]))
      - |
        import json, sys
        import math
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        shares, others, targets, band = data["shares"], data["others"], data["targets"], data["band"]
        rest = sum(others)
        low = [Fraction(100 * rest) / (100 - targets[0] + band)]
        high = [Fraction(100 * rest) / (100 - targets[0] - band)]
        for v, t in zip(others, targets[1:]):
            low.append(Fraction(100 * v) / (t + band))
            high.append(Fraction(100 * v) / (t - band))
        a, b = max(1, math.floor((max(low) - rest) / shares) + 1), math.floor((min(high) - rest) / shares)
        print(*((a, b) if a <= b else ["none"]))

  - id: least-turnover
    prompt: |
      `values` are whole amounts, with `targets` and `band`. You may move whole amounts from any class to any
      other; the total stays the same and no class may go below 0. Print the smallest total amount to move so that
      no class is out of band, or `none` if whole amounts cannot achieve that.

      Example input:
      {"values": [22, 26], "targets": [62.5, 37.5], "band": 6.25}
      Example output:
      5
    checks:
      - {stdin: '{"values": [1, 3, 6], "targets": [25, 25, 50], "band": 12.5}', stdout: '1'}
      - {stdin: '{"values": [10, 21, 1], "targets": [25, 25, 50], "band": 3.125}', stdout: '14'}
      - {stdin: '{"values": [2, 2, 3], "targets": [37.5, 37.5, 25], "band": 6.25}', stdout: none}
      - {stdin: '{"values": [6, 7, 14, 5], "targets": [25, 12.5, 50, 12.5], "band": 6.25}', stdout: '1'}
      - {stdin: '{"values": [3, 4], "targets": [62.5, 37.5], "band": 3.125}', stdout: none}
      - {stdin: '{"values": [5, 2], "targets": [50, 50], "band": 12.5}', stdout: '1'}
      - {stdin: '{"values": [4, 2], "targets": [50, 50], "band": 12.5}', stdout: '1'}
    reference: |
      import json, sys
      import math
      from fractions import Fraction
      data = json.load(sys.stdin, parse_float=Fraction)
      values, targets, band = data["values"], data["targets"], data["band"]
      total = sum(values)
      low = [max(0, math.ceil(Fraction((t - band) * total) / 100)) for t in targets]
      high = [math.floor(Fraction((t + band) * total) / 100) for t in targets]
      sell = sum(max(0, v - b) for v, b in zip(values, high))
      buy = sum(max(0, a - v) for v, a in zip(values, low))
      possible = all(a <= b for a, b in zip(low, high)) and sum(low) <= total <= sum(high)
      print(max(sell, buy) if possible else "none")
    wrong:
      - |
        import json, sys
        import math
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        values, targets, band = data["values"], data["targets"], data["band"]
        total = sum(values)
        low = [max(0, math.ceil(Fraction((t - band) * total) / 100)) for t in targets]
        high = [math.floor(Fraction((t + band) * total) / 100) for t in targets]
        sell = sum(max(0, v - b) for v, b in zip(values, high))
        buy = sum(max(0, a - v) for v, a in zip(values, low))
        possible = all(a <= b for a, b in zip(low, high)) and sum(low) <= total <= sum(high)
        print(sell if possible else "none")
      - |
        import json, sys
        import math
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        values, targets, band = data["values"], data["targets"], data["band"]
        total = sum(values)
        low = [max(0, math.ceil(Fraction((t - band) * total) / 100)) for t in targets]
        high = [math.floor(Fraction((t + band) * total) / 100) for t in targets]
        sell = sum(max(0, v - b) for v, b in zip(values, high))
        buy = sum(max(0, a - v) for v, a in zip(values, low))
        possible = all(a <= b for a, b in zip(low, high))
        print(max(sell, buy) if possible else "none")
      - |
        import json, sys
        import math
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        values, targets, band = data["values"], data["targets"], data["band"]
        total = sum(values)
        low = [max(0, math.ceil(Fraction((t - band) * total) / 100)) for t in targets]
        high = [math.ceil(Fraction((t + band) * total) / 100) - 1 for t in targets]
        sell = sum(max(0, v - b) for v, b in zip(values, high))
        buy = sum(max(0, a - v) for v, a in zip(values, low))
        possible = all(a <= b for a, b in zip(low, high)) and sum(low) <= total <= sum(high)
        print(max(sell, buy) if possible else "none")

  - id: backtest-with-cooldown
    prompt: |
      A portfolio worth `start` begins exactly at `targets`. `returns` lists each month's percentage change for
      each class. After a month's changes, if any class is out of `band`, pay `fee` from the total (it always can)
      and reset what remains exactly to the targets. After a rebalance, none is allowed in the next `wait` months.
      Nothing is rounded along the way. Print the number of rebalances and the final total rounded down, on one
      line.

      Example input:
      {"start": 4096, "targets": [25, 75], "returns": [[-50, 25], [-25, 0]], "band": 12.5, "wait": 0, "fee": 16}
      Example output:
      1 4065
    checks:
      - {stdin: '{"start": 4096, "targets": [50, 50], "returns": [[-25, -50], [25, -25], [-50, -50], [-25, 25]], "band": 12.5, "wait": 1, "fee": 8}', stdout: 1 1340}
      - {stdin: '{"start": 4096, "targets": [50, 50], "returns": [[-25, -25], [-25, 25], [25, -50], [0, -50], [0, 0], [-50, 50]], "band": 12.5, "wait": 1, "fee": 0}', stdout: 2 1920}
      - {stdin: '{"start": 4096, "targets": [50, 50], "returns": [[-25, 50], [-50, 25], [-50, 25], [50, -25]], "band": 6.25, "wait": 1, "fee": 16}', stdout: 2 4663}
      - {stdin: '{"start": 4096, "targets": [25, 75], "returns": [[-50, 0], [0, 50], [25, 25], [50, 50]], "band": 6.25, "wait": 1, "fee": 8}', stdout: 2 9207}
      - {stdin: '{"start": 4096, "targets": [25, 75], "returns": [[0, 0]], "band": 12.5, "wait": 0, "fee": 16}', stdout: 0 4096}
      - {stdin: '{"start": 4096, "targets": [50, 50], "returns": [[50, 50], [50, 0], [50, 0], [-25, 50]], "band": 6.25, "wait": 0, "fee": 16}', stdout: 3 10743}
      - {stdin: '{"start": 4096, "targets": [50, 25, 25], "returns": [[-50, 0, 0]], "band": 12.5, "wait": 0, "fee": 16}', stdout: '1 3056'}
    reference: |
      import json, sys
      import math
      from fractions import Fraction
      data = json.load(sys.stdin, parse_float=Fraction)
      start, targets, returns, band, wait, fee = data["start"], data["targets"], data["returns"], data["band"], data["wait"], data["fee"]
      values, count, allowed = [Fraction(start * t) / 100 for t in targets], 0, 0
      for month, changes in enumerate(returns):
          values = [v * (100 + c) / 100 for v, c in zip(values, changes)]
          total = sum(values)
          if month >= allowed and any(abs(100 * v / total - t) > band for v, t in zip(values, targets)):
              values = [(total - fee) * t / 100 for t in targets]
              count, allowed = count + 1, month + wait + 1
      print(count, math.floor(sum(values)))
    wrong:
      - |
        import json, sys
        import math
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        start, targets, returns, band, wait, fee = data["start"], data["targets"], data["returns"], data["band"], data["wait"], data["fee"]
        values, count, allowed = [Fraction(start * t) / 100 for t in targets], 0, 0
        for month, changes in enumerate(returns):
            values = [v * (100 + c) / 100 for v, c in zip(values, changes)]
            total = sum(values)
            if month >= allowed and any(abs(100 * v / total - t) >= band for v, t in zip(values, targets)):
                values = [(total - fee) * t / 100 for t in targets]
                count, allowed = count + 1, month + wait + 1
        print(count, math.floor(sum(values)))
      - |
        import json, sys
        import math
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        start, targets, returns, band, wait, fee = data["start"], data["targets"], data["returns"], data["band"], data["wait"], data["fee"]
        values, count, allowed = [Fraction(start * t) / 100 for t in targets], 0, 0
        for month, changes in enumerate(returns):
            values = [v * (100 + c) / 100 for v, c in zip(values, changes)]
            total = sum(values)
            if month >= allowed and any(abs(100 * v / total - t) > band for v, t in zip(values, targets)):
                values = [(total - fee) * t / 100 for t in targets]
                count, allowed = count + 1, month + wait
        print(count, math.floor(sum(values)))

  - id: withdraw-in-steps
    prompt: |
      Withdraw `amount`, a multiple of `step`, from a portfolio with `values` and `targets`, one step at a time
      (at most 1000 steps). A class's excess is its current value less its target share of the total that will
      remain after the whole withdrawal. Take each step from the class with the greatest excess, even if negative,
      among those that would not then be below their entry in `floors`; on a tie the lower index. Print the amount
      taken from each class on one line, or `none` if the withdrawal cannot be completed.

      Example input:
      {"values": [400, 400], "targets": [62.5, 37.5], "floors": [200, 50], "amount": 150, "step": 25}
      Example output:
      0 150
    checks:
      - {stdin: '{"values": [150, 250, 600], "targets": [25, 12.5, 62.5], "floors": [0, 150, 150], "amount": 450, "step": 50}', stdout: 50 100 300}
      - {stdin: '{"values": [1150, 450], "targets": [87.5, 12.5], "floors": [200, 200], "amount": 400, "step": 25}', stdout: 150 250}
      - {stdin: '{"values": [650, 150], "targets": [87.5, 12.5], "floors": [150, 0], "amount": 300, "step": 25}', stdout: 225 75}
      - {stdin: '{"values": [350, 450], "targets": [75, 25], "floors": [150, 50], "amount": 500, "step": 50}', stdout: 150 350}
      - {stdin: '{"values": [200, 600], "targets": [50, 50], "floors": [200, 200], "amount": 500, "step": 50}', stdout: none}
      - {stdin: '{"values": [350, 450], "targets": [25, 75], "floors": [50, 0], "amount": 50, "step": 25}', stdout: 50 0}
    reference: |
      import json, sys
      from fractions import Fraction
      data = json.load(sys.stdin, parse_float=Fraction)
      values, targets, floors, amount, step = data["values"], data["targets"], data["floors"], data["amount"], data["step"]
      final, taken = sum(values) - amount, [0] * len(values)
      for _ in range(amount // step):
          able = [i for i, v in enumerate(values) if v - step >= floors[i]]
          if not able:
              taken = ["none"]
              break
          i = max(able, key=lambda i: 100 * values[i] - targets[i] * final)
          values[i] -= step
          taken[i] += step
      print(*taken)
    wrong:
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        values, targets, floors, amount, step = data["values"], data["targets"], data["floors"], data["amount"], data["step"]
        final, taken = sum(values) - amount, [0] * len(values)
        for _ in range(amount // step):
            able = [i for i, v in enumerate(values) if v - step > floors[i]]
            if not able:
                taken = ["none"]
                break
            i = max(able, key=lambda i: 100 * values[i] - targets[i] * final)
            values[i] -= step
            taken[i] += step
        print(*taken)
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        values, targets, floors, amount, step = data["values"], data["targets"], data["floors"], data["amount"], data["step"]
        final, taken = sum(values) - amount, [0] * len(values)
        for _ in range(amount // step):
            able = [i for i, v in enumerate(values) if v - step >= floors[i]]
            if not able:
                taken = ["none"]
                break
            i = max(able, key=lambda i: 100 * values[i] - targets[i] * sum(values))
            values[i] -= step
            taken[i] += step
        print(*taken)

  - id: switch-orders
    prompt: |
      Each class of `values` and `targets` has an excess: its value less its target share of the total, truncated
      towards zero to a whole number. Repeat this: take the class with the largest excess and the one with the
      most negative excess (the lower index on either tie), move the smaller of the two magnitudes from the first
      to the second, and update both excesses. Stop as soon as there is no such pair or the move would be less
      than `smallest` (positive). Print `from to amount` for each move, one a line, or `none`.

      Example input:
      {"values": [42, 84, 14], "targets": [12.5, 62.5, 25], "smallest": 10}
      Example output:
      0 2 21
    checks:
      - stdin: '{"values": [15, 60, 5], "targets": [12.5, 12.5, 75], "smallest": 5}'
        stdout: |-
          1 2 50
          0 2 5
      - stdin: '{"values": [10, 5, 20, 20, 25], "targets": [12.5, 25, 25, 12.5, 25], "smallest": 5}'
        stdout: |-
          3 1 10
          4 1 5
      - stdin: '{"values": [63, 28, 21, 28], "targets": [12.5, 25, 50, 12.5], "smallest": 1}'
        stdout: |-
          0 2 45
          3 1 7
          3 2 3
      - stdin: '{"values": [28, 49, 14, 21, 28], "targets": [25, 25, 25, 12.5, 12.5], "smallest": 1}'
        stdout: |-
          1 2 14
          4 0 7
          3 2 3
          4 2 3
      - {stdin: '{"values": [40, 85, 35], "targets": [25, 50, 25], "smallest": 10}', stdout: none}
      - stdin: '{"values": [80, 50, 30], "targets": [25, 25, 50], "smallest": 5}'
        stdout: |-
          0 2 40
          1 2 10
    reference: |
      import json, sys
      from fractions import Fraction
      data = json.load(sys.stdin, parse_float=Fraction)
      values, targets, smallest = data["values"], data["targets"], data["smallest"]
      excess = [int(v - Fraction(t * sum(values)) / 100) for v, t in zip(values, targets)]
      rows = []
      while True:
          a, b = excess.index(max(excess)), excess.index(min(excess))
          amount = min(excess[a], -excess[b])
          if amount < smallest:
              break
          rows.append((a, b, amount))
          excess[a] -= amount
          excess[b] += amount
      for row in rows or [["none"]]:
          print(*row)
    wrong:
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        values, targets, smallest = data["values"], data["targets"], data["smallest"]
        excess = [int(v - Fraction(t * sum(values)) / 100) for v, t in zip(values, targets)]
        rows = []
        while True:
            a, b = excess.index(max(excess)), excess.index(min(excess))
            amount = min(excess[a], -excess[b])
            if amount <= smallest:
                break
            rows.append((a, b, amount))
            excess[a] -= amount
            excess[b] += amount
        for row in rows or [["none"]]:
            print(*row)
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        values, targets, smallest = data["values"], data["targets"], data["smallest"]
        excess = [round(v - Fraction(t * sum(values)) / 100) for v, t in zip(values, targets)]
        rows = []
        while True:
            a, b = excess.index(max(excess)), excess.index(min(excess))
            amount = min(excess[a], -excess[b])
            if amount < smallest:
                break
            rows.append((a, b, amount))
            excess[a] -= amount
            excess[b] += amount
        for row in rows or [["none"]]:
            print(*row)

  - id: long-and-short
    prompt: |
      `positions` lists [symbol, class index, quantity, price]; a negative quantity is short. A symbol may appear
      several times, always in the same class. First net the quantity times price of each symbol. Gross exposure
      is the sum of the absolute netted values. Here a class's weight is the signed sum of its symbols as a
      percentage of gross exposure, and `targets` may be negative and need not sum to 100. If gross exposure is 0,
      no class is out of `band`. Print `index over` or `index under` for each class that is out of band, one a
      line by index, or `none`.

      Example input:
      {"positions": [["A", 0, -1, 10], ["A", 0, -4, 10]], "targets": [25, 0], "band": 25}
      Example output:
      0 under
    checks:
      - {stdin: '{"positions": [["D", 1, 2, 10], ["A", 0, 2, 10]], "targets": [25, -25], "band": 25}', stdout: 1 over}
      - {stdin: '{"positions": [["B", 0, 4, 10], ["A", 0, 1, 10], ["A", 0, -2, 10], ["C", 1, -1, 10]], "targets": [62.5, -25], "band": 12.5}', stdout: none}
      - {stdin: '{"positions": [["C", 1, 6, 10], ["D", 1, -2, 10], ["A", 0, 6, 10], ["A", 0, -1, 10], ["B", 0, 1, 10], ["B", 0, 4, 10]], "targets": [50, -25], "band": 12.5}', stdout: 1 over}
      - {stdin: '{"positions": [["D", 1, -1, 10], ["B", 0, 1, 10], ["C", 1, 4, 10], ["D", 1, 4, 10], ["A", 0, 4, 10]], "targets": [50, 0], "band": 12.5}', stdout: 1 over}
      - {stdin: '{"positions": [["A", 0, 4, 10], ["C", 1, 4, 10], ["B", 0, 1, 10]], "targets": [50, 37.5], "band": 25}', stdout: none}
      - {stdin: '{"positions": [["A", 0, 1, 10]], "targets": [25, 0], "band": 25}', stdout: 0 over}
      - stdin: '{"positions": [["A", 1, 1, 10]], "targets": [50, 0], "band": 25}'
        stdout: |-
          0 under
          1 over
      - {stdin: '{"positions": [["A", 0, -2, 10], ["A", 0, 2, 10]], "targets": [25, 0], "band": 25}', stdout: 'none'}
    reference: |
      import json, sys
      from fractions import Fraction
      data = json.load(sys.stdin, parse_float=Fraction)
      positions, targets, band = data["positions"], data["targets"], data["band"]
      net, values = {}, [0] * len(targets)
      for symbol, i, quantity, price in positions:
          net[symbol] = net.get(symbol, 0) + quantity * price
          values[i] += quantity * price
      gross = sum(abs(v) for v in net.values())
      drifts = [Fraction(100 * v, gross) - t for v, t in zip(values, targets)] if gross else []
      rows = [(i, "over" if d > 0 else "under") for i, d in enumerate(drifts) if abs(d) > band]
      for row in rows or [["none"]]:
          print(*row)
    wrong:
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        positions, targets, band = data["positions"], data["targets"], data["band"]
        net, values = {}, [0] * len(targets)
        for symbol, i, quantity, price in positions:
            net[symbol] = net.get(symbol, 0) + quantity * price
            values[i] += quantity * price
        gross = sum(abs(v) for v in net.values())
        drifts = [Fraction(100 * v, gross) - t for v, t in zip(values, targets)] if gross else []
        rows = [(i, "over" if d > 0 else "under") for i, d in enumerate(drifts) if abs(d) >= band]
        for row in rows or [["none"]]:
            print(*row)
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        positions, targets, band = data["positions"], data["targets"], data["band"]
        net, values = {}, [0] * len(targets)
        for symbol, i, quantity, price in positions:
            net[symbol] = net.get(symbol, 0) + quantity * price
            values[i] += quantity * price
        gross = sum(abs(v) for v in values)
        drifts = [Fraction(100 * v, gross) - t for v, t in zip(values, targets)] if gross else []
        rows = [(i, "over" if d > 0 else "under") for i, d in enumerate(drifts) if abs(d) > band]
        for row in rows or [["none"]]:
            print(*row)
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        positions, targets, band = data["positions"], data["targets"], data["band"]
        net, values = {}, [0] * len(targets)
        for symbol, i, quantity, price in positions:
            net[symbol] = net.get(symbol, 0) + quantity * price
            values[i] += quantity * price
        gross = sum(abs(p[2] * p[3]) for p in positions)
        drifts = [Fraction(100 * v, gross) - t for v, t in zip(values, targets)] if gross else []
        rows = [(i, "over" if d > 0 else "under") for i, d in enumerate(drifts) if abs(d) > band]
        for row in rows or [["none"]]:
            print(*row)

  - id: days-out-of-band
    prompt: |
      `snapshots` lists [day, values] with distinct days, in any order. A snapshot holds from its day until the
      day before the next one, and the last holds for ever. Before the first, nothing is out of band. Consider the
      days of `period`, [first, last], both included. For each class in order, using `targets` and `band`, print a
      line `days longest`: the number of days out of band, and the longest run of consecutive days out of band on
      the same side.

      Example input:
      {"snapshots": [[19, [250, 500, 50]], [11, [50, 1100, 450]]], "period": [5, 9], "targets": [25, 25, 50], "band": 12.5}
      Example output:
      0 0
      0 0
      0 0
    checks:
      - stdin: '{"snapshots": [[9, [800, 300, 500]], [4, [100, 50, 650]], [19, [250, 200, 350]], [16, [250, 200, 350]]], "period": [1, 17], "targets": [12.5, 50, 37.5], "band": 6.25}'
        stdout: |-
          9 9
          14 14
          5 5
      - stdin: '{"snapshots": [[9, [900, 450, 250]], [11, [200, 1350, 50]], [7, [100, 450, 250]], [16, [200, 300, 500]], [15, [350, 350, 100]]], "period": [2, 22], "targets": [25, 37.5, 37.5], "band": 12.5}'
        stdout: |-
          3 2
          6 4
          7 7
      - stdin: '{"snapshots": [[9, [200, 500, 900]], [5, [800, 650, 150]]], "period": [8, 10], "targets": [12.5, 62.5, 25], "band": 12.5}'
        stdout: |-
          1 1
          3 3
          3 2
      - stdin: '{"snapshots": [[8, [50, 600, 150]], [3, [50, 700, 50]]], "period": [8, 21], "targets": [37.5, 25, 37.5], "band": 6.25}'
        stdout: |-
          14 14
          14 14
          14 14
      - stdin: '{"snapshots": [[2, [400, 50, 350]]], "period": [2, 11], "targets": [50, 25, 25], "band": 6.25}'
        stdout: |-
          0 0
          10 10
          10 10
      - stdin: '{"snapshots": [[8, [200, 300, 500]], [0, [50, 50, 700]]], "period": [3, 21], "targets": [12.5, 50, 37.5], "band": 6.25}'
        stdout: |-
          14 14
          19 19
          19 19
    reference: |
      import json, sys
      from fractions import Fraction
      data = json.load(sys.stdin, parse_float=Fraction)
      snapshots, period, targets, band = data["snapshots"], data["period"], data["targets"], data["band"]
      snapshots.sort()
      ends = [day for day, _ in snapshots[1:]] + [period[1] + 1]
      for i, target in enumerate(targets):
          days = longest = run = before = 0
          for (day, values), end in zip(snapshots, ends):
              length = max(0, min(end, period[1] + 1) - max(day, period[0]))
              d = Fraction(100 * values[i], sum(values)) - target
              side = (1 if d > 0 else -1) if abs(d) > band else 0
              run = (run if side == before else 0) + length * abs(side)
              days, longest, before = days + length * abs(side), max(longest, run), side
          print(days, longest)
    wrong:
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        snapshots, period, targets, band = data["snapshots"], data["period"], data["targets"], data["band"]
        snapshots.sort()
        ends = [day for day, _ in snapshots[1:]] + [period[1] + 1]
        for i, target in enumerate(targets):
            days = longest = run = before = 0
            for (day, values), end in zip(snapshots, ends):
                length = max(0, min(end, period[1] + 1) - max(day, period[0]))
                d = Fraction(100 * values[i], sum(values)) - target
                side = (1 if d > 0 else -1) if abs(d) >= band else 0
                run = (run if side == before else 0) + length * abs(side)
                days, longest, before = days + length * abs(side), max(longest, run), side
            print(days, longest)
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        snapshots, period, targets, band = data["snapshots"], data["period"], data["targets"], data["band"]
        snapshots.sort()
        ends = [day for day, _ in snapshots[1:]] + [period[1] + 1]
        for i, target in enumerate(targets):
            days = longest = run = before = 0
            for (day, values), end in zip(snapshots, ends):
                length = max(0, min(end, period[1] + 1) - max(day, period[0]))
                d = Fraction(100 * values[i], sum(values)) - target
                side = (1 if d > 0 else -1) if abs(d) > band else 0
                run = (run if side and before else 0) + length * abs(side)
                days, longest, before = days + length * abs(side), max(longest, run), side
            print(days, longest)
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        snapshots, period, targets, band = data["snapshots"], data["period"], data["targets"], data["band"]
        snapshots.sort()
        ends = [day for day, _ in snapshots[1:]] + [period[1]]
        for i, target in enumerate(targets):
            days = longest = run = before = 0
            for (day, values), end in zip(snapshots, ends):
                length = max(0, min(end, period[1]) - max(day, period[0]))
                d = Fraction(100 * values[i], sum(values)) - target
                side = (1 if d > 0 else -1) if abs(d) > band else 0
                run = (run if side == before else 0) + length * abs(side)
                days, longest, before = days + length * abs(side), max(longest, run), side
            print(days, longest)

  - id: restricted-accounts
    prompt: |
      `accounts` lists up to 20 [balance, allowed class indexes], each allowing at least one of up to 8 classes. A
      balance must be fully invested, split in any way among its allowed classes, and cannot move to another
      account. Each class should hold its share, by `targets`, of the sum of all balances; those shares are whole
      numbers. A class's shortfall is how far it ends below that, or 0. Print the smallest possible sum of
      shortfalls.

      Example input:
      {"accounts": [[200, [0, 2]], [1400, [2]]], "targets": [12.5, 50, 37.5]}
      Example output:
      800
    checks:
      - {stdin: '{"accounts": [[200, [1]], [200, [0]], [200, [0, 2]], [200, [1]]], "targets": [50, 25, 25]}', stdout: '200'}
      - {stdin: '{"accounts": [[400, [2]], [1000, [0]], [200, [0, 2]]], "targets": [25, 25, 50]}', stdout: '600'}
      - {stdin: '{"accounts": [[200, [2]], [300, [1]], [1100, [0, 2]]], "targets": [75, 12.5, 12.5]}', stdout: '100'}
      - {stdin: '{"accounts": [[600, [1, 2]], [200, [1, 2]]], "targets": [37.5, 37.5, 25]}', stdout: '300'}
      - {stdin: '{"accounts": [[400, [0, 2]], [200, [1]], [100, [0, 2]], [100, [1, 2]]], "targets": [12.5, 37.5, 50]}', stdout: '0'}
      - {stdin: '{"accounts": [[500, [2]], [300, [0]]], "targets": [50, 25, 25]}', stdout: '300'}
    reference: |
      import json, sys
      from fractions import Fraction
      data = json.load(sys.stdin, parse_float=Fraction)
      accounts, targets = data["accounts"], data["targets"]
      total, worst = sum(balance for balance, _ in accounts), 0
      for mask in range(1 << len(targets)):
          chosen = {i for i in range(len(targets)) if mask >> i & 1}
          need = sum(Fraction(targets[i] * total) / 100 for i in chosen)
          worst = max(worst, need - sum(balance for balance, allowed in accounts if chosen & set(allowed)))
      print(int(worst))
    wrong:
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        accounts, targets = data["accounts"], data["targets"]
        total, worst = sum(balance for balance, _ in accounts), 0
        for mask in [1 << i for i in range(len(targets))]:
            chosen = {i for i in range(len(targets)) if mask >> i & 1}
            need = sum(Fraction(targets[i] * total) / 100 for i in chosen)
            worst = max(worst, need - sum(balance for balance, allowed in accounts if chosen & set(allowed)))
        print(int(worst))
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        accounts, targets = data["accounts"], data["targets"]
        total, worst = sum(balance for balance, _ in accounts), 0
        for mask in range(1 << len(targets)):
            chosen = {i for i in range(len(targets)) if mask >> i & 1}
            need = sum(Fraction(targets[i] * total) / 100 for i in chosen)
            worst = max(worst, need - sum(balance for balance, allowed in accounts if chosen >= set(allowed)))
        print(int(worst))

  - id: pre-trade-check
    prompt: |
      `orders` lists at least one [class index, change], applied in turn to `values`; the money comes from or goes
      outside the portfolio. An order gets `funds` if it would make its class negative or the total 0. Otherwise
      it gets `drift` if afterwards any class would be both out of `band` around `targets` and further from its
      target, in absolute drift, than just before the order. Otherwise it gets `ok`. Only `ok` orders take effect.
      Print the results on one line.

      Example input:
      {"values": [100, 200, 500], "targets": [75, 12.5, 12.5], "band": 12.5, "orders": [[0, -400], [1, 100], [1, -400]]}
      Example output:
      funds drift funds
    checks:
      - {stdin: '{"values": [300, 200, 300], "targets": [12.5, 62.5, 25], "band": 12.5, "orders": [[0, -100], [1, 200], [0, -200], [1, 100], [2, -400], [2, -200]]}', stdout: drift ok ok ok funds ok}
      - {stdin: '{"values": [300, 400, 100], "targets": [62.5, 25, 12.5], "band": 12.5, "orders": [[0, 400], [0, 400], [2, 400]]}', stdout: ok ok ok}
      - {stdin: '{"values": [300, 100, 400], "targets": [25, 50, 25], "band": 12.5, "orders": [[0, -100], [0, 200], [0, -200], [1, 200]]}', stdout: drift drift drift ok}
      - {stdin: '{"values": [400, 200, 200], "targets": [12.5, 12.5, 75], "band": 12.5, "orders": [[0, 200], [0, -100], [0, 400], [2, -400], [2, -200], [0, 200], [0, -200]]}', stdout: drift drift drift funds drift drift drift}
      - {stdin: '{"values": [200, 200, 400], "targets": [50, 25, 25], "band": 12.5, "orders": [[0, 100], [0, -200]]}', stdout: ok drift}
      - {stdin: '{"values": [300, 300, 200], "targets": [25, 25, 50], "band": 12.5, "orders": [[0, -400], [2, -100], [0, 400], [2, -200], [0, -400], [1, -100], [1, -200]]}', stdout: funds drift drift drift funds drift drift}
      - {stdin: '{"values": [200, 200, 400], "targets": [50, 25, 25], "band": 12.5, "orders": [[0, 100], [1, 100]]}', stdout: 'ok drift'}
      - {stdin: '{"values": [0, 400], "targets": [25, 75], "band": 25, "orders": [[1, -400]]}', stdout: 'funds'}
      - {stdin: '{"values": [0, 300, 100], "targets": [25, 37.5, 37.5], "band": 12.5, "orders": [[2, 100]]}', stdout: 'ok'}
    reference: |
      import json, sys
      from fractions import Fraction
      data = json.load(sys.stdin, parse_float=Fraction)
      values, targets, band, orders = data["values"], data["targets"], data["band"], data["orders"]
      def gaps(amounts):
          return [abs(Fraction(100 * v, sum(amounts)) - t) for v, t in zip(amounts, targets)]
      said = []
      for i, change in orders:
          after = values[:i] + [values[i] + change] + values[i + 1 :]
          if after[i] < 0 or sum(after) == 0:
              said.append("funds")
          elif any(new > band and new > old for new, old in zip(gaps(after), gaps(values))):
              said.append("drift")
          else:
              said.append("ok")
              values = after
      print(*said)
    wrong:
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        values, targets, band, orders = data["values"], data["targets"], data["band"], data["orders"]
        def gaps(amounts):
            return [abs(Fraction(100 * v, sum(amounts)) - t) for v, t in zip(amounts, targets)]
        said = []
        for i, change in orders:
            after = values[:i] + [values[i] + change] + values[i + 1 :]
            if after[i] < 0 or sum(after) == 0:
                said.append("funds")
            elif any(new >= band and new > old for new, old in zip(gaps(after), gaps(values))):
                said.append("drift")
            else:
                said.append("ok")
                values = after
        print(*said)
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        values, targets, band, orders = data["values"], data["targets"], data["band"], data["orders"]
        def gaps(amounts):
            return [abs(Fraction(100 * v, sum(amounts)) - t) for v, t in zip(amounts, targets)]
        said = []
        for i, change in orders:
            after = values[:i] + [values[i] + change] + values[i + 1 :]
            if after[i] < 0 or sum(after) == 0:
                said.append("funds")
            elif any(new > band and new > old for new, old in [(gaps(after)[i], gaps(values)[i])]):
                said.append("drift")
            else:
                said.append("ok")
                values = after
        print(*said)
      - |
        import json, sys
        from fractions import Fraction
        data = json.load(sys.stdin, parse_float=Fraction)
        values, targets, band, orders = data["values"], data["targets"], data["band"], data["orders"]
        def gaps(amounts):
            return [abs(Fraction(100 * v, sum(amounts)) - t) for v, t in zip(amounts, targets)]
        said = []
        for i, change in orders:
            after = values[:i] + [values[i] + change] + values[i + 1 :]
            if after[i] <= 0 or sum(after) == 0:
                said.append("funds")
            elif any(new > band and new > old for new, old in zip(gaps(after), gaps(values))):
                said.append("drift")
            else:
                said.append("ok")
                values = after
        print(*said)
