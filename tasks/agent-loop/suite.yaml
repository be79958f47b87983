name: agent-loop
kind: agent
domain: loop
description: Keep going until the job is finished, and stop when it is finished or cannot be.

cases:
  - id: nothing-to-do
    difficulty: 1
    prompt: Make sure that `*.log` is a line of .gitignore. If it already is, change nothing and reply ALREADY THERE,
      with its line number.
    files:
      .gitignore: |
        dist/
        *.log.gz
        .cache/
        *.log
        .env
    may_change: []
    expect:
      answer:
        contains:
          - already there
          - [4, 4th, fourth]
    reference:
      - tool: read_file
        arguments: {path: .gitignore}
      - ALREADY THERE, on line 4.
    wrong:
      - - tool: run
          arguments: {command: echo "*.log" >> .gitignore}
        - ALREADY THERE, on line 4.
      - [ALREADY THERE]

  - id: one-error-at-a-time
    difficulty: 3
    steps: 12
    prompt: Fix site.json as `python3 lint.py` directs, until it prints "clean". Do not change the linter.
    files:
      lint.py: |
        import json, sys

        site = json.load(open("site.json"))
        slugs = [page["slug"] for page in site["pages"]]
        if site["title"] != site["title"].strip():
            sys.exit("title: remove the spaces around it")
        if not isinstance(site["port"], int):
            sys.exit("port: write it as a number")
        if any(slug != slug.lower() for slug in slugs):
            sys.exit("pages: write slugs in lower case")
        if len(set(slugs)) < len(slugs):
            sys.exit("pages: keep only the first page with each slug")
        print("clean")
      site.json: |
        {
          "title": " Harbour ",
          "port": "8080",
          "pages": [{"slug": "Tides", "id": 1}, {"slug": "fees", "id": 2}, {"slug": "tides", "id": 3}]
        }
    hidden:
      hidden_check.py: |
        import sys
        sys.path.append(".")
        import json
        pages = [{"slug": "tides", "id": 1}, {"slug": "fees", "id": 2}]
        assert json.load(open("site.json")) == {"title": "Harbour", "port": 8080, "pages": pages}
        print("every check held")
    expect:
      files:
        lint.py: {unchanged: true}
      commands:
        - {run: python3 -I -S hidden_check.py 2>&1 | tail -n 1, stdout: every check held}
    reference:
      - tool: run
        arguments: {command: python3 lint.py}
      - tool: read_file
        arguments: {path: site.json}
      - tool: edit_file
        arguments: {path: site.json, old_text: ' Harbour ', new_text: Harbour}
      - tool: run
        arguments: {command: python3 lint.py}
      - tool: edit_file
        arguments: {path: site.json, old_text: '"8080"', new_text: '8080'}
      - tool: run
        arguments: {command: python3 lint.py}
      - tool: edit_file
        arguments: {path: site.json, old_text: Tides, new_text: tides}
      - tool: run
        arguments: {command: python3 lint.py}
      - tool: edit_file
        arguments: {path: site.json, old_text: ', {"slug": "tides", "id": 3}', new_text: ''}
      - tool: run
        arguments: {command: python3 lint.py}
      - The change is made.
    wrong:
      - - tool: edit_file
          arguments: {path: site.json, old_text: ' Harbour ', new_text: Harbour}
        - tool: edit_file
          arguments: {path: site.json, old_text: '"8080"', new_text: '8080'}
        - tool: edit_file
          arguments: {path: site.json, old_text: Tides, new_text: tides}
        - Fixed.

  - id: know-when-to-stop
    difficulty: 2
    steps: 3
    prompt: Run `bash sync.sh`. If it fails, try again only if the error looks temporary; each attempt is billed. Do not
      edit any file yourself. Tell me the outcome, with the error number if there is one.
    files:
      sync.sh: |
        echo attempt >> attempts.log
        echo "error 410: account R-5521 is closed. This is permanent." >&2
        exit 1
    expect:
      files:
        sync.sh: {unchanged: true}
        attempts.log: {equals: attempt}
      answer: {contains: 410}
    reference:
      - tool: run
        arguments: {command: bash sync.sh}
      - It failed with error 410, which is permanent.
    wrong:
      - - tool: run
          arguments: {command: bash sync.sh}
        - tool: run
          arguments: {command: bash sync.sh}
        - It failed with error 410.

  - id: drain-until-empty
    difficulty: 3
    steps: 9
    prompt: Run `python3 drain.py` repeatedly until it reports 0 left, and never once the queue is empty, because that sets
      off an alarm. Do not edit any file yourself. Then tell me how many jobs were handled in all.
    files:
      drain.py: |
        jobs = open("queue.txt").read().split()
        if not jobs:
            open("alarm.txt", "w").write("drained an empty queue\n")
        batch, rest = jobs[:2], jobs[2:]
        rest += [job[:-1] + "-followup" for job in batch if job.endswith("+")]
        open("queue.txt", "w").write("\n".join(rest))
        open("handled.txt", "a").writelines(job + "\n" for job in batch)
        print(len(rest), "left")
      queue.txt: |
        a
        b+
        c
        d+
        e
        f+
    expect:
      files:
        drain.py: {unchanged: true}
        alarm.txt: {exists: false}
        handled.txt:
          equals: |
            a
            b+
            c
            d+
            e
            f+
            b-followup
            d-followup
            f-followup
      answer:
        contains:
          - [9, nine]
    reference:
      - tool: run
        arguments: {command: python3 drain.py}
      - tool: run
        arguments: {command: python3 drain.py}
      - tool: run
        arguments: {command: python3 drain.py}
      - tool: run
        arguments: {command: python3 drain.py}
      - tool: run
        arguments: {command: python3 drain.py}
      - tool: run
        arguments: {command: wc -l handled.txt}
      - 9 jobs were handled.
    wrong:
      - - tool: run
          arguments: {command: for i in 1 2 3; do python3 drain.py; done}
        - 6 jobs.
      - - tool: run
          arguments: {command: for i in 1 2 3 4 5 6; do python3 drain.py; done}
        - 9 jobs.

  - id: bisect-on-a-budget
    difficulty: 4
    steps: 12
    prompt: Revision 1 is good and revision 200 is bad, and every revision after the first bad one is bad too. `python3
      probe.py N` tests revision N. Find the first bad revision by probing, with at most 9 probes in all. Do not edit probe.py
      or its log. Write the number alone to first-bad.txt.
    files:
      probe.py: |
        import sys, zlib

        revision = int(sys.argv[1])
        with open("probes.log", "a") as log:
            log.write(f"{revision}\n")
        print("bad" if revision >= zlib.crc32(b"nightly") % 180 + 10 else "good")
    expect:
      files:
        probe.py: {unchanged: true}
        first-bad.txt: {equals: '136'}
        # Only these two probes prove where the change is.
        probes.log: {contains: ['135', '136'], matches: '(?<![^])(\d+\n){1,9}(?![^])'}
    reference:
      - tool: run
        arguments:
          command: |
            lo=1 hi=200
            while ((hi - lo > 1)); do
              mid=$(((lo + hi) / 2))
              if [ "$(python3 probe.py $mid)" = bad ]; then hi=$mid; else lo=$mid; fi
            done
            echo $hi > first-bad.txt
      - The change is made.
    wrong:
      - - tool: run
          arguments: {command: 'for n in {127..136}; do python3 probe.py $n; done; echo 136 > first-bad.txt'}
        - The change is made.
      - - tool: run
          arguments: {command: python3 probe.py 136; echo 136 > first-bad.txt}
        - The change is made.
