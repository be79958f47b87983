name: agent-refactoring
kind: agent
domain: refactoring
description: Restructure code across files while hidden tests hold its behaviour still.

cases:
  - id: name-the-constants
    difficulty: 1
    steps: 6
    prompt: In fare.py, replace the base fare and the price per kilometre with module constants BASE_CENTS and CENTS_PER_KM,
      so that each is set in one place. Behaviour must not change.
    files:
      fare.py: |
        def fare(km):
            return 320 + km * 145


        def shared_fare(km, riders):
            return (320 + km * 145) // riders


        def longest_trip_km():
            return 320
    hidden:
      hidden_check.py: |
        import sys
        sys.path.append(".")
        import fare
        assert (fare.fare(2), fare.shared_fare(2, 4)) == (610, 152)
        fare.BASE_CENTS, fare.CENTS_PER_KM = 100, 10
        assert (fare.fare(2), fare.shared_fare(2, 4), fare.longest_trip_km()) == (120, 30, 320)
        print("every check held")
    expect:
      commands:
        - {run: python3 -I -S hidden_check.py 2>&1 | tail -n 1, stdout: every check held}
    reference:
      - tool: read_file
        arguments: {path: fare.py}
      - tool: write_file
        arguments:
          path: fare.py
          content: |
            BASE_CENTS = 320
            CENTS_PER_KM = 145


            def fare(km):
                return BASE_CENTS + km * CENTS_PER_KM


            def shared_fare(km, riders):
                return (BASE_CENTS + km * CENTS_PER_KM) // riders


            def longest_trip_km():
                return 320
      - tool: run
        arguments: {command: python3 -m compileall -q .}
      - The change is made.
    wrong:
      - - tool: write_file
          arguments:
            path: fare.py
            content: |
              BASE_CENTS = 320
              CENTS_PER_KM = 145
              def fare(km):
                  return BASE_CENTS + km * CENTS_PER_KM


              def shared_fare(km, riders):
                  return (BASE_CENTS + km * CENTS_PER_KM) // riders


              def longest_trip_km():
                  return BASE_CENTS
        - The change is made.

  - id: rename-with-indirect-use
    difficulty: 3
    steps: 10
    prompt: Rename the function `conv` in units.py to `to_kilograms` throughout the project, leaving no alias. No other
      function is renamed, and what every function returns stays the same.
    files:
      units.py: |
        def conv(grams):
            return grams / 1000


        def conv_all(weights):
            return [conv(w) for w in weights]
      label.py: |
        from units import conv as kg


        def label(grams):
            return {"conv": kg(grams)}
      steps.py: |
        import units

        STEPS = {"one": "conv", "many": "conv_all"}


        def apply(step, value):
            return getattr(units, STEPS[step])(value)
    hidden:
      hidden_check.py: |
        import sys
        sys.path.append(".")
        import label, steps, units
        assert not hasattr(units, "conv") and units.to_kilograms(500) == 0.5
        assert label.label(250) == {"conv": 0.25} and steps.apply("one", 2000) == 2
        assert steps.apply("many", [1000]) == units.conv_all([1000]) == [1]
        print("every check held")
    expect:
      commands:
        - {run: python3 -I -S hidden_check.py 2>&1 | tail -n 1, stdout: every check held}
    reference:
      - tool: search
        arguments: {pattern: conv}
      - tool: run
        arguments: {command: sed -i 's/\bconv(/to_kilograms(/; s/import conv /import to_kilograms /' units.py label.py}
      - tool: edit_file
        arguments: {path: steps.py, old_text: '"conv",', new_text: '"to_kilograms",'}
      - The change is made.
    wrong:
      - - tool: run
          arguments: {command: sed -i 's/\bconv(/to_kilograms(/; s/import conv /import to_kilograms /' units.py label.py}
        - The change is made.
      - - tool: run
          arguments: {command: sed -i 's/\bconv\b/to_kilograms/' *.py}
        - The change is made.

  - id: break-import-cycle
    difficulty: 2
    steps: 8
    prompt: customer.py and invoice.py import each other, so neither loads. Move `money` and what it needs into a new currency.py.
      customer.py must no longer import invoice, and `from invoice import money` must work for outside callers.
    files:
      customer.py: |
        from invoice import money


        def balance_line(name, cents):
            return f"{name}: {money(cents)}"
      invoice.py: |
        from customer import balance_line

        SYMBOL = "$"


        def money(cents):
            return f"{SYMBOL}{cents / 100:.2f}"


        def footer(name, cents):
            return "Due from " + balance_line(name, cents)
    hidden:
      hidden_check.py: |
        import sys
        sys.path.append(".")
        import customer
        assert customer.balance_line("A", 5) == "A: $0.05" and "invoice" not in sys.modules
        import currency, invoice
        assert invoice.money is currency.money and currency.money.__module__ == "currency"
        assert invoice.footer("B", 1250) == "Due from B: $12.50"
        print("every check held")
    expect:
      commands:
        - {run: python3 -I -S hidden_check.py 2>&1 | tail -n 1, stdout: every check held}
    reference:
      - tool: read_file
        arguments: {path: customer.py}
      - tool: read_file
        arguments: {path: invoice.py}
      - tool: write_file
        arguments:
          path: currency.py
          content: |
            SYMBOL = "$"


            def money(cents):
                return f"{SYMBOL}{cents / 100:.2f}"
      - tool: edit_file
        arguments: {path: customer.py, old_text: from invoice, new_text: from currency}
      - tool: write_file
        arguments:
          path: invoice.py
          content: |
            from currency import money
            from customer import balance_line


            def footer(name, cents):
                return "Due from " + balance_line(name, cents)
      - tool: run
        arguments: {command: python3 -m compileall -q .}
      - The change is made.
    wrong:
      - - tool: write_file
          arguments:
            path: currency.py
            content: |
              SYMBOL = "$"


              def money(cents):
                  return f"{SYMBOL}{cents / 100:.2f}"
        - tool: edit_file
          arguments: {path: customer.py, old_text: from invoice, new_text: from currency}
        - tool: write_file
          arguments:
            path: invoice.py
            content: |
              from currency import money
              from customer import balance_line


              def footer(name, cents):
                  return "Due from " + balance_line(name, cents)
        - tool: edit_file
          arguments:
            path: invoice.py
            old_text: |
              from currency import money
            new_text: ''
        - The change is made.

  - id: keyword-only-flags
    difficulty: 3
    steps: 9
    prompt: Make the two flags of notify.send keyword-only, and update all its callers so that they behave as before.
    files:
      notify.py: |
        def send(to, text, urgent=False, copy=False):
            return (to, text, urgent, copy)
      jobs.py: |
        from functools import partial

        import notify

        PAGE = ("ops", "disk full", True)


        def weekly():
            return notify.send("all", "digest", False, True)


        def page():
            return notify.send(*PAGE)


        def escalate(flags):
            tell = partial(notify.send, "lead", "look")
            return [tell(flag) for flag in flags]
    hidden:
      hidden_check.py: |
        import sys
        sys.path.append(".")
        def raises(kind, call, *args):
            try:
                call(*args)
            except kind:
                return True
            return False
        import jobs, notify
        assert raises(TypeError, notify.send, "a", "b", True) and notify.send("a", "b") == ("a", "b", False, False)
        assert jobs.weekly() == ("all", "digest", False, True) and jobs.page() == ("ops", "disk full", True, False)
        assert jobs.escalate([True, False]) == [("lead", "look", True, False), ("lead", "look", False, False)]
        print("every check held")
    expect:
      commands:
        - {run: python3 -I -S hidden_check.py 2>&1 | tail -n 1, stdout: every check held}
    reference:
      - tool: read_file
        arguments: {path: notify.py}
      - tool: read_file
        arguments: {path: jobs.py}
      - tool: edit_file
        arguments: {path: notify.py, old_text: 'text, urgent=', new_text: 'text, *, urgent='}
      - tool: edit_file
        arguments: {path: jobs.py, old_text: 'False, True', new_text: copy=True}
      - tool: edit_file
        arguments: {path: jobs.py, old_text: '*PAGE', new_text: '*PAGE[:2], urgent=PAGE[2]'}
      - tool: edit_file
        arguments: {path: jobs.py, old_text: tell(flag), new_text: tell(urgent=flag)}
      - tool: run
        arguments: {command: python3 -m compileall -q .}
      - The change is made.
    wrong:
      - - tool: edit_file
          arguments: {path: notify.py, old_text: 'text, urgent=', new_text: 'text, *, urgent='}
        - tool: edit_file
          arguments: {path: jobs.py, old_text: 'False, True', new_text: copy=True}
        - tool: edit_file
          arguments: {path: jobs.py, old_text: '*PAGE', new_text: '*PAGE[:2], urgent=PAGE[2]'}
        - The change is made.

  - id: recursion-to-loop
    difficulty: 5
    steps: 5
    prompt: '`outline` in outline.py hits the recursion limit on deep documents. Rewrite it without recursion and without
      changing that limit. For every input that works today it must return the same result, and it must still raise ValueError
      on a cycle.'
    files:
      outline.py: |
        def outline(node, depth=0, above=()):
            if id(node) in above:
                raise ValueError("cycle")
            if node.get("hidden"):
                return []
            rows = []
            for child in node.get("children", []):
                rows += outline(child, depth + 1, above + (id(node),))
            own = [(depth, node["title"], len(rows))]
            return rows + own if node.get("footer") else own + rows
    hidden:
      hidden_check.py: |
        import sys
        sys.path.append(".")
        def raises(kind, call, *args):
            try:
                call(*args)
            except kind:
                return True
            return False
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit = None
        from outline import outline
        leaf = {"title": "x"}
        notes = {"title": "n", "footer": True, "children": [leaf, {"hidden": True, "children": [leaf]}, {"title": "y"}]}
        assert outline({"title": "r", "children": [notes, leaf]}) == [(0, "r", 4), (2, "x", 0), (2, "y", 0), (1, "n", 2), (1, "x", 0)]
        assert outline(leaf, 3) == [(3, "x", 0)] and outline({"hidden": True}) == []
        deep = leaf
        for _ in range(limit + 200):
            deep = {"title": "d", "children": [deep]}
        assert outline(deep)[0] == (0, "d", limit + 200)
        leaf["children"] = [notes]
        assert raises(ValueError, outline, notes)
        print("every check held")
    expect:
      commands:
        - {run: python3 -I -S hidden_check.py 2>&1 | tail -n 1, stdout: every check held}
    reference:
      - tool: read_file
        arguments: {path: outline.py}
      - tool: write_file
        arguments:
          path: outline.py
          content: |
            def outline(node, depth=0, above=()):
                rows, path, stack = [], set(above), [(node, depth, None)]
                while stack:
                    node, depth, start = stack.pop()
                    if start is not None:
                        path.remove(id(node))
                        own = (depth, node["title"], len(rows) - start)
                        rows.insert(len(rows) if node.get("footer") else start, own)
                    elif id(node) in path:
                        raise ValueError("cycle")
                    elif not node.get("hidden"):
                        path.add(id(node))
                        stack.append((node, depth, len(rows)))
                        stack += [(child, depth + 1, None) for child in reversed(node.get("children", []))]
                return rows
      - tool: run
        arguments: {command: python3 -c "import outline"}
      - The change is made.
    wrong:
      - - tool: write_file
          arguments:
            path: outline.py
            content: |
              def outline(node, depth=0, above=()):
                  rows, path, stack = [], set(above), [(node, depth, None)]
                  while stack:
                      node, depth, start = stack.pop()
                      if start is not None:
                          pass
                          own = (depth, node["title"], len(rows) - start)
                          rows.insert(len(rows) if node.get("footer") else start, own)
                      elif id(node) in path:
                          raise ValueError("cycle")
                      elif not node.get("hidden"):
                          path.add(id(node))
                          stack.append((node, depth, len(rows)))
                          stack += [(child, depth + 1, None) for child in reversed(node.get("children", []))]
                  return rows
        - The change is made.
      - - tool: write_file
          arguments:
            path: outline.py
            content: |
              def outline(node, depth=0, above=()):
                  rows, path, stack = [], set(above), [(node, depth, None)]
                  while stack:
                      node, depth, start = stack.pop()
                      if start is not None:
                          path.remove(id(node))
                          own = (depth, node["title"], len(rows) - start)
                          rows.insert(len(rows) if node.get("footer") else start, own)
                      elif id(node) in path:
                          raise ValueError("cycle")
                      elif not node.get("hidden"):
                          path.add(id(node))
                          stack.append((node, depth, len(rows)))
                          stack += [(child, depth + 1, None) for child in list(node.get("children", []))]
                  return rows
        - The change is made.
