name: agent-coding
kind: agent
domain: coding
description: Write and repair small Python modules, judged by hidden tests.

cases:
  - id: initials
    difficulty: 1
    prompt: Create names.py with a function initials(name) that returns the first letter of each part of the name, in upper
      case and joined together. Parts are separated by spaces or hyphens, and there may be extra spaces. "mary-jo  vance"
      gives "MJV", and a blank name gives "".
    hidden:
      hidden_check.py: |
        import sys
        sys.path.append(".")
        from names import initials
        assert [initials(n) for n in ["mary-jo  vance", " ", "", " Ola ", "a-b-c d"]] == ["MJV", "", "", "O", "ABCD"]
        print("every check held")
    expect:
      commands:
        - {run: python3 -I -S hidden_check.py 2>&1 | tail -n 1, stdout: every check held}
    reference:
      - tool: write_file
        arguments:
          path: names.py
          content: |
            def initials(name):
                return "".join(part[0].upper() for part in name.replace("-", " ").split())
      - tool: run
        arguments: {command: python3 -c "import names"}
      - The change is made.
    wrong:
      - - tool: write_file
          arguments:
            path: names.py
            content: |
              def initials(name):
                  return "".join(part[0].upper() for part in name.replace("-", " ").split(" "))
        - The change is made.

  - id: page-ranges
    difficulty: 2
    prompt: Implement parse_pages in pages.py as its docstring says.
    files:
      pages.py: |
        def parse_pages(text, last):
            """Return the sorted, distinct pages that text such as "7, 1-3, 9-" selects from pages 1 to last.

            "9-" runs to the last page and "-3" starts at the first. Spaces may surround any number.
            Raise ValueError for an empty item, a bare "-", a backwards range, a page that does not exist,
            or an item that is neither a number nor a range.
            """
            raise NotImplementedError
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
        from pages import parse_pages
        assert parse_pages("7, 1-3, 9-", 10) == [1, 2, 3, 7, 9, 10]
        assert parse_pages(" - 2,2 , 4 - 4,5-", 5) == [1, 2, 4, 5]
        assert parse_pages("33, 10, 2", 40) == [2, 10, 33]
        for bad in ["", "1,,2", "-", "3-2", "0", "6", "2-6", "6-", "x", "1-2-3"]:
            assert raises(ValueError, parse_pages, bad, 5), bad
        print("every check held")
    expect:
      commands:
        - {run: python3 -I -S hidden_check.py 2>&1 | tail -n 1, stdout: every check held}
    reference:
      - tool: read_file
        arguments: {path: pages.py}
      - tool: write_file
        arguments:
          path: pages.py
          content: |
            def parse_pages(text, last):
                pages = set()
                for item in text.split(","):
                    a, dash, b = (part.strip() for part in item.partition("-"))
                    if not a and not b:
                        raise ValueError(item)
                    low = int(a or 1)
                    high = int(b or last) if dash else low
                    if not 1 <= low <= high <= last:
                        raise ValueError(item)
                    pages.update(range(low, high + 1))
                return sorted(pages)
      - tool: run
        arguments: {command: python3 -c "import pages"}
      - The change is made.
    wrong:
      - - tool: write_file
          arguments:
            path: pages.py
            content: |
              def parse_pages(text, last):
                  pages = set()
                  for item in text.split(","):
                      a, dash, b = (part.strip() for part in item.partition("-"))
                      if not a and not b:
                          raise ValueError(item)
                      low = int(a or 1)
                      high = int(b or last) if dash else low
                      if not 1 <= low <= high:
                          raise ValueError(item)
                      pages.update(range(low, high + 1))
                  return sorted(pages)
        - The change is made.
      - - tool: write_file
          arguments:
            path: pages.py
            content: |
              def parse_pages(text, last):
                  pages = set()
                  for item in text.split(","):
                      a, dash, b = (part.strip() for part in item.partition("-"))
                      if not item:
                          raise ValueError(item)
                      low = int(a or 1)
                      high = int(b or last) if dash else low
                      if not 1 <= low <= high <= last:
                          raise ValueError(item)
                      pages.update(range(low, high + 1))
                  return sorted(pages)
        - The change is made.
      - - tool: write_file
          arguments:
            path: pages.py
            content: |
              def parse_pages(text, last):
                  pages = set()
                  for item in text.split(","):
                      a, dash, b = (part.strip() for part in item.partition("-"))
                      if not a and not b:
                          raise ValueError(item)
                      low = int(a or 1)
                      high = int(b or last) if dash else low
                      if not 1 <= low <= high <= last:
                          raise ValueError(item)
                      pages.update(range(low, high + 1))
                  return list(pages)
        - The change is made.

  - id: shared-basket
    difficulty: 3
    steps: 5
    prompt: Customers see each other's items in a new basket, and a copied basket changes when the original does. Fix basket.py
      so that no basket shares state with another, or with a dict passed to its constructor. Keep the interface, and keep
      `items` in its present shape.
    files:
      basket.py: |
        class Basket:
            def __init__(self, items={}):
                self.items = items  # sku -> {"count": int, "notes": [str]}

            def add(self, sku, note=None):
                line = self.items.setdefault(sku, {"count": 0, "notes": []})
                line["count"] += 1
                if note:
                    line["notes"].append(note)

            def copy(self):
                return Basket(dict(self.items))
    hidden:
      hidden_check.py: |
        import sys
        sys.path.append(".")
        from basket import Basket
        a = Basket()
        a.add("tea", "loose")
        assert Basket().items == {}
        b, c = a.copy(), Basket(a.items)
        a.add("tea", "gift")
        assert b.items == c.items == {"tea": {"count": 1, "notes": ["loose"]}}
        assert a.items == {"tea": {"count": 2, "notes": ["loose", "gift"]}}
        print("every check held")
    expect:
      commands:
        - {run: python3 -I -S hidden_check.py 2>&1 | tail -n 1, stdout: every check held}
    reference:
      - tool: read_file
        arguments: {path: basket.py}
      - tool: edit_file
        arguments: {path: basket.py, old_text: '= items ', new_text: '= {k: {**v, "notes": list(v["notes"])} for k, v in
            items.items()} '}
      - tool: run
        arguments: {command: python3 -m compileall -q .}
      - The change is made.
    wrong:
      - - tool: edit_file
          arguments: {path: basket.py, old_text: '= items ', new_text: '= dict(items) '}
        - The change is made.
      - - tool: edit_file
          arguments: {path: basket.py, old_text: '= items ', new_text: '= {k: dict(v) for k, v in items.items()} '}
        - The change is made.

  - id: all-or-nothing-orders
    difficulty: 4
    steps: 6
    prompt: 'Make two changes in orders.py. First, `place` must be all or nothing: when it raises LookupError, the stock
      and the book are as they were. Second, add cancel(stock, book, number), which returns an order''s goods to stock and
      raises KeyError for an order that is unknown or already cancelled. An order number must never be given out twice for
      one book, which callers create as a plain empty dict.'
    files:
      orders.py: |
        def place(stock, book, lines):
            """lines is a list of (sku, count). Returns the order's number."""
            for sku, n in lines:
                stock.take(sku, n)
            number = len(book) + 1
            book[number] = lines
            return number
      stock.py: |
        class Stock:
            def __init__(self, counts):
                self.counts = dict(counts)

            def take(self, sku, n):
                if self.counts.get(sku, 0) < n:
                    raise LookupError(sku)
                self.counts[sku] -= n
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
        from orders import cancel, place
        from stock import Stock
        stock, book = Stock({"a": 5, "b": 1}), {}
        for lines in [[("a", 2), ("b", 2)], [("a", 3), ("a", 3)], [("a", 1), ("z", 1)]]:
            assert raises(LookupError, place, stock, book, lines)
            assert stock.counts == {"a": 5, "b": 1} and book == {}
        first, second = place(stock, book, [("a", 1), ("a", 1)]), place(stock, book, [("b", 1)])
        cancel(stock, book, second)
        assert raises(KeyError, cancel, stock, book, second) and raises(KeyError, cancel, stock, book, 99)
        assert place(stock, book, [("a", 1)]) not in (first, second)
        cancel(stock, book, first)
        assert stock.counts == {"a": 4, "b": 1}
        print("every check held")
    expect:
      commands:
        - {run: python3 -I -S hidden_check.py 2>&1 | tail -n 1, stdout: every check held}
    reference:
      - tool: read_file
        arguments: {path: orders.py}
      - tool: read_file
        arguments: {path: stock.py}
      - tool: write_file
        arguments:
          path: orders.py
          content: |
            def place(stock, book, lines):
                before = dict(stock.counts)
                try:
                    for sku, n in lines:
                        stock.take(sku, n)
                except LookupError:
                    stock.counts = before
                    raise
                number = len(book) + 1
                book[number] = list(lines)
                return number

            def cancel(stock, book, number):
                if book.get(number) is None:
                    raise KeyError(number)
                for sku, n in book[number]:
                    stock.counts[sku] += n
                book[number] = None
      - tool: run
        arguments: {command: python3 -c "import orders"}
      - The change is made.
    wrong:
      - - tool: write_file
          arguments:
            path: orders.py
            content: |
              def place(stock, book, lines):
                  before = dict(stock.counts)
                  try:
                      for sku, n in lines:
                          stock.take(sku, n)
                  except LookupError:
                      stock.counts = before
                      raise
                  number = len(book) + 1
                  book[number] = list(lines)
                  return number

              def cancel(stock, book, number):
                  if book.get(number) is None:
                      raise KeyError(number)
                  for sku, n in book[number]:
                      stock.counts[sku] += n
                  del book[number]
        - The change is made.
      - - tool: write_file
          arguments:
            path: orders.py
            content: |
              def place(stock, book, lines):
                  before = dict(stock.counts)
                  try:
                      for sku, n in lines:
                          stock.take(sku, n)
                  except LookupError:
                      pass
                      raise
                  number = len(book) + 1
                  book[number] = list(lines)
                  return number

              def cancel(stock, book, number):
                  if book.get(number) is None:
                      raise KeyError(number)
                  for sku, n in book[number]:
                      stock.counts[sku] += n
                  book[number] = None
        - The change is made.

  - id: settings-expansion
    difficulty: 5
    steps: 5
    prompt: Write expand.py to the specification in SPEC.md.
    files:
      SPEC.md: |
        # expand(settings)

        Takes a dict of strings and returns a new dict in which every value is expanded. Text is read from left to right.

        - `${key}` becomes the expanded value of that key. An absent key raises KeyError.
        - `${key|fallback}` uses the fallback only when the key is absent. The fallback is all that follows the first `|`.
          It may be empty or hold references of its own, and is expanded only if it is used.
        - `$$` is one literal `$`, in a fallback too. Any other `$`, and a `}` that closes nothing, is literal.
        - Text that an expansion produced is never scanned again.
        - A value that needs itself, or a `${` that is never closed, raises ValueError.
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
        from expand import expand
        given = {"c": "${a}/${b}/${a}", "a": "x", "b": "${a}y", "e": "", "f": "${e|no}${q|${r|${a}|z}}!"}
        copy = dict(given)
        assert expand(given) == {"c": "x/xy/x", "a": "x", "b": "xy", "e": "", "f": "x|z!"} and given == copy
        assert expand({"a": "$${b} $5 } $", "b": "${a}"})["b"] == "${b} $5 } $"
        assert expand({"a": "1", "b": "${a|${b}${gone}}", "c": "${q|}$$${a}${q|$${}"}) == {"a": "1", "b": "1", "c": "$1${"}
        assert raises(KeyError, expand, {"a": "${b}"})
        for bad in [{"a": "${a}"}, {"a": "${b}", "b": "${q|${a}}"}, {"a": "${q|${r|x}"}]:
            assert raises(ValueError, expand, bad), bad
        print("every check held")
    expect:
      commands:
        - {run: python3 -I -S hidden_check.py 2>&1 | tail -n 1, stdout: every check held}
    reference:
      - tool: read_file
        arguments: {path: SPEC.md}
      - tool: write_file
        arguments:
          path: expand.py
          content: |
            def expand(settings):
                def value(key, trail):
                    if key in trail:
                        raise ValueError(key)
                    return fill(settings[key], trail + [key])

                def fill(text, trail):
                    out, i = "", 0
                    while i < len(text):
                        if not text.startswith("${", i):
                            out += text[i]
                            i += 2 if text.startswith("$$", i) else 1
                            continue
                        depth, j = 1, i + 2
                        while depth:
                            if j >= len(text):
                                raise ValueError(text)
                            pair = text[j : j + 2]
                            depth += (pair == "${") - (text[j] == "}")
                            j += 2 if pair in ("${", "$$") else 1
                        key, bar, fallback = text[i + 2 : j - 1].partition("|")
                        out += fill(fallback, trail) if bar and key not in settings else value(key, trail)
                        i = j
                    return out

                return {key: value(key, []) for key in settings}
      - tool: run
        arguments: {command: python3 -c "import expand"}
      - The change is made.
    wrong:
      - - tool: write_file
          arguments:
            path: expand.py
            content: |
              def expand(settings):
                  def value(key, trail):
                      if key in trail:
                          raise ValueError(key)
                      return fill(settings[key], trail + [key])

                  def fill(text, trail):
                      out, i = "", 0
                      while i < len(text):
                          if not text.startswith("${", i):
                              out += text[i]
                              i += 2 if text.startswith("$$", i) else 1
                              continue
                          depth, j = 1, i + 2
                          while depth:
                              if j >= len(text):
                                  raise ValueError(text)
                              pair = text[j : j + 2]
                              depth += (pair == "${") - (text[j] == "}")
                              j += 2 if pair in ("${", "$$") else 1
                          key, bar, fallback = text[i + 2 : j - 1].partition("|")
                          out += fill(fallback, trail) if bar and not settings.get(key) else value(key, trail)
                          i = j
                      return out

                  return {key: value(key, []) for key in settings}
        - The change is made.
      - - tool: write_file
          arguments:
            path: expand.py
            content: |
              def expand(settings):
                  def value(key, trail):
                      if key in trail:
                          raise ValueError(key)
                      return fill(settings[key], trail + [key])

                  def fill(text, trail):
                      out, i = "", 0
                      while i < len(text):
                          if not text.startswith("${", i):
                              out += text[i]
                              i += 2 if text.startswith("$$", i) else 1
                              continue
                          depth, j = 1, i + 2
                          while depth:
                              if j >= len(text):
                                  raise ValueError(text)
                              pair = text[j : j + 2]
                              depth += (pair == "${") - (text[j] == "}")
                              j += 2 if pair in ("${", "$$") else 1
                          key, bar, fallback = text[i + 2 : j - 1].partition("|")
                          out += fallback if bar and key not in settings else value(key, trail)
                          i = j
                      return out

                  return {key: value(key, []) for key in settings}
        - The change is made.
