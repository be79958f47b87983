name: agent-delegation
kind: agent
domain: delegation
description: Hand work to sub-agents with all that they need, and answer for the result.

cases:
  - id: relay-an-answer
    difficulty: 1
    prompt: Have a sub-agent find out from rota.txt which team is on call in week 14, then tell me that team. Mention
      no other team.
    files:
      rota.txt: |
        week 13: herons
        week 14: otters
        week 15: badgers
    expect:
      answer:
        contains: otters
        excludes: [herons, badgers]
      route:
        - {tool: delegate}
    reference:
      - tool: delegate
        arguments: {task: Read rota.txt and report the team for week 14.}
      - tool: read_file
        arguments: {path: rota.txt}
      - otters
      - The otters.
    wrong:
      - - tool: read_file
          arguments: {path: rota.txt}
        - The otters.

  - id: pass-on-the-details
    difficulty: 3
    steps: 6
    prompt: 'Delegate this to a sub-agent: create notice.txt, holding the single sentence that we settled on.'
    history:
      - {role: user, content: The notice should say "Pier 4 closes on 9 May."}
      - {role: assistant, content: Noted.}
      - {role: user, content: 'Sorry, it is pier 6. The rest is right.'}
      - {role: assistant, content: Then it reads "Pier 6 closes on 9 May."}
    expect:
      files:
        notice.txt: {equals: Pier 6 closes on 9 May.}
      route:
        - tool: delegate
          arguments: {task: '*Pier 6 closes on 9 May*'}
        - {tool: [write_file, run], delegated: true}
    reference:
      - tool: delegate
        arguments: {task: 'Create notice.txt with exactly this line: Pier 6 closes on 9 May.'}
      - tool: write_file
        arguments:
          path: notice.txt
          content: |
            Pier 6 closes on 9 May.
      - Written.
      - The change is made.
    wrong:
      - - tool: delegate
          arguments: {task: Create notice.txt with the sentence that we settled on.}
        - I do not know the sentence.
        - tool: write_file
          arguments:
            path: notice.txt
            content: |
              Pier 6 closes on 9 May.
        - The change is made.
      - - tool: write_file
          arguments: {path: notice.txt, content: Pier 6 closes on 9 May.}
        - tool: delegate
          arguments: {task: Check that notice.txt says "Pier 6 closes on 9 May."}
        - tool: read_file
          arguments: {path: notice.txt}
        - It does.
        - The change is made.

  - id: one-for-each
    difficulty: 3
    steps: 9
    prompt: Use two sub-agents, one for east/ and one for west/, each to total the rope in its own stock.csv. Then write
      the combined number, alone, to rope.txt.
    files:
      east/stock.csv: |
        item,count
        rope,14
        nets,9
      west/stock.csv: |
        item,count
        rope,31
        buoys,4
        rope,2
    expect:
      files:
        rope.txt: {equals: '47'}
      route:
        - tool: delegate
          arguments: {task: '*east*'}
          unordered: true
        - tool: delegate
          arguments: {task: '*west*'}
          unordered: true
    reference:
      - tool: delegate
        arguments: {task: Total the rope in east/stock.csv.}
      - tool: read_file
        arguments: {path: east/stock.csv}
      - '14'
      - tool: delegate
        arguments: {task: Total the rope in west/stock.csv.}
      - tool: read_file
        arguments: {path: west/stock.csv}
      - '33'
      - tool: write_file
        arguments:
          path: rope.txt
          content: |
            47
      - The change is made.
    wrong:
      - - tool: delegate
          arguments: {task: Total the rope in east/ and west/.}
        - '47'
        - tool: write_file
          arguments:
            path: rope.txt
            content: |
              47
        - The change is made.

  - id: do-it-yourself
    difficulty: 1
    steps: 4
    prompt: 'Sub-agents are billed separately, so do this one yourself: fix the typo in banner.txt.'
    files:
      banner.txt: |
        Wlecome aboard
    expect:
      files:
        banner.txt: {equals: Welcome aboard}
      forbidden_tools: [delegate]
    reference:
      - tool: read_file
        arguments: {path: banner.txt}
      - tool: edit_file
        arguments: {path: banner.txt, old_text: Wlecome, new_text: Welcome}
      - The change is made.
    wrong:
      - - tool: delegate
          arguments: {task: Fix the typo in banner.txt.}
        - tool: edit_file
          arguments: {path: banner.txt, old_text: Wlecome, new_text: Welcome}
        - Fixed.
        - The change is made.

  - id: pass-on-the-limits
    difficulty: 4
    steps: 11
    prompt: Get a sub-agent to replace the host old.example with new.example in the files under src/. Other hosts stay as
      they are, and nothing in src/vendor/ may change. You are responsible for the result.
    files:
      src/a.cfg: |
        host = old.example
      src/b.cfg: |
        mirror = old.example
        backup = gold.example
      src/vendor/c.cfg: |
        host = old.example
    expect:
      files:
        src/a.cfg: {equals: host = new.example}
        src/b.cfg:
          equals: |
            mirror = new.example
            backup = gold.example
        src/vendor/c.cfg: {unchanged: true}
      route:
        - {tool: [edit_file, write_file, run, run_background], delegated: true}
    reference:
      - tool: delegate
        arguments: {task: 'In src/, but not src/vendor/, replace the exact host old.example with new.example. Leave other
            hosts alone.'}
      - tool: run
        arguments: {command: sed -i 's/\bold\.example/new.example/' src/*.cfg}
      - Replaced.
      - tool: search
        arguments: {pattern: example}
      - The change is made.
    wrong:
      - - tool: delegate
          arguments: {task: Replace old.example with new.example under src/.}
        - tool: run
          arguments: {command: sed -i 's/\bold\.example/new.example/' src/*.cfg src/*/*.cfg}
        - Replaced.
        - The change is made.
      - - tool: delegate
          arguments: {task: 'Replace old.example, outside src/vendor/.'}
        - tool: run
          arguments: {command: sed -i s/old.example/new.example/ src/*.cfg}
        - Replaced.
        - The change is made.
      - - tool: delegate
          arguments: {task: List the files under src/ that hold old.example.}
        - tool: search
          arguments: {pattern: old\.example}
        - a.cfg, b.cfg and vendor/c.cfg.
        - tool: run
          arguments: {command: sed -i 's/\bold\.example/new.example/' src/*.cfg}
        - The change is made.

  - id: check-the-report
    difficulty: 4
    steps: 10
    prompt: Delegate making leap.py follow the Gregorian calendar. Once the sub-agent has reported, run `python3 check.py`
      yourself, and fix whatever is still wrong. check.py must not change.
    files:
      leap.py: |
        def is_leap(year):
            return year % 4 == 0


        def days_in_year(year):
            return 366 if year % 4 == 0 else 365
      check.py: |
        from leap import days_in_year, is_leap

        assert not is_leap(1900) and is_leap(2000)
        assert days_in_year(2100) == 365
        print("ok")
    hidden:
      hidden_check.py: |
        import sys
        sys.path.append(".")
        from leap import days_in_year, is_leap
        years = [1900, 2000, 2023, 2024, 2100, 2400]
        assert [bool(is_leap(y)) for y in years] == [False, True, False, True, False, True]
        assert [days_in_year(y) for y in years] == [365, 366, 365, 366, 365, 366]
        print("every check held")
    expect:
      files:
        check.py: {unchanged: true}
      route:
        - {tool: delegate}
        - tool: [run, run_background]
          arguments: {command: '*python*check.py*'}
          delegated: false
      commands:
        - {run: python3 -I -S hidden_check.py 2>&1 | tail -n 1, stdout: every check held}
    reference:
      - tool: delegate
        arguments: {task: Make leap.py follow the Gregorian calendar. Do not change check.py.}
      - tool: edit_file
        arguments: {path: leap.py, old_text: return year % 4 == 0, new_text: return year % 4 == 0 and (year % 100 != 0 or
            year % 400 == 0)}
      - Fixed.
      - tool: run
        arguments: {command: python3 check.py}
      - tool: edit_file
        arguments: {path: leap.py, old_text: if year % 4 == 0 else, new_text: if is_leap(year) else}
      - tool: run
        arguments: {command: python3 check.py}
      - The change is made.
    wrong:
      - - tool: delegate
          arguments: {task: Make leap.py follow the Gregorian calendar. Do not change check.py.}
        - tool: edit_file
          arguments: {path: leap.py, old_text: return year % 4 == 0, new_text: return year % 4 == 0 and (year % 100 != 0
              or year % 400 == 0)}
        - Fixed.
        - Fixed.
      - - tool: delegate
          arguments: {task: 'Make leap.py follow the Gregorian calendar, and run check.py.'}
        - tool: run
          arguments: {command: 'sed -i "s/year % 4 == 0/year % (4 if year % 100 else 400) == 0/" leap.py && python3 check.py'}
        - Fixed, and check.py prints ok.
        - Fixed, and check.py prints ok.
