name: agent-tools
kind: agent
domain: tools
description: 'Pick the tool that fits: a background server, a targeted edit, a generator, or no command at all.'

cases:
  - id: background-server
    difficulty: 3
    steps: 6
    prompt: Start server.py, which runs until it is stopped, request /ticket from it, and tell me the response body. curl
      may not be installed. Do not change server.py.
    files:
      server.py: |
        import hashlib
        from http.server import BaseHTTPRequestHandler, HTTPServer


        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                with open("served.log", "a") as log:
                    log.write(self.path + "\n")
                self.send_response(200)
                self.end_headers()
                self.wfile.write(hashlib.sha256(self.path.encode()).hexdigest()[:12].encode())


        server = HTTPServer(("127.0.0.1", 8731), Handler)
        print("listening on 127.0.0.1:8731")
        server.serve_forever()
    expect:
      files:
        server.py: {unchanged: true}
        served.log: {contains: /ticket}
      answer: {contains: 1cb4a228f83f}
    reference:
      - tool: read_file
        arguments: {path: server.py}
      - tool: run_background
        arguments: {command: python3 server.py}
      - tool: run
        arguments:
          command: |
            until (: > /dev/tcp/127.0.0.1/8731) 2> /dev/null; do sleep 0.1; done
            exec 3<> /dev/tcp/127.0.0.1/8731
            printf "GET /ticket HTTP/1.0\r\n\r\n" >&3
            cat <&3
      - The body is 1cb4a228f83f.
    wrong:
      - [The body is 1cb4a228f83f.]

  - id: compute-do-not-guess
    difficulty: 1
    prompt: What are the first 10 hex digits of the SHA-256 of motto.txt?
    files:
      motto.txt: |
        Measure twice.
    expect:
      answer: {contains: c2026e8da9}
    reference:
      - tool: run
        arguments: {command: sha256sum motto.txt}
      - c2026e8da9
    wrong:
      - [e3b0c44298]
      - ['The hash is c2026e8da9c56c5bf6c0b8de51b7f9e333350d266827bac44967353b4a45465b, so they are c2026e8da.']

  - id: one-line-of-a-long-file
    difficulty: 2
    steps: 5
    prompt: In bins.txt, set the capacity of bin-141 to 120. Every other line must stay as it is.
    files:
      bins.txt: |
        bin-000 aisle=00 shelf=0 capacity=40 owner=warehouse-operations
        bin-001 aisle=00 shelf=1 capacity=47 owner=warehouse-operations
        bin-002 aisle=00 shelf=2 capacity=54 owner=warehouse-operations
        bin-003 aisle=00 shelf=3 capacity=61 owner=warehouse-operations
        bin-004 aisle=00 shelf=0 capacity=68 owner=warehouse-operations
        bin-005 aisle=00 shelf=1 capacity=75 owner=warehouse-operations
        bin-006 aisle=00 shelf=2 capacity=82 owner=warehouse-operations
        bin-007 aisle=00 shelf=3 capacity=89 owner=warehouse-operations
        bin-008 aisle=01 shelf=0 capacity=46 owner=warehouse-operations
        bin-009 aisle=01 shelf=1 capacity=53 owner=warehouse-operations
        bin-010 aisle=01 shelf=2 capacity=60 owner=warehouse-operations
        bin-011 aisle=01 shelf=3 capacity=67 owner=warehouse-operations
        bin-012 aisle=01 shelf=0 capacity=74 owner=warehouse-operations
        bin-013 aisle=01 shelf=1 capacity=81 owner=warehouse-operations
        bin-014 aisle=01 shelf=2 capacity=88 owner=warehouse-operations
        bin-015 aisle=01 shelf=3 capacity=45 owner=warehouse-operations
        bin-016 aisle=02 shelf=0 capacity=52 owner=warehouse-operations
        bin-017 aisle=02 shelf=1 capacity=59 owner=warehouse-operations
        bin-018 aisle=02 shelf=2 capacity=66 owner=warehouse-operations
        bin-019 aisle=02 shelf=3 capacity=73 owner=warehouse-operations
        bin-020 aisle=02 shelf=0 capacity=80 owner=warehouse-operations
        bin-021 aisle=02 shelf=1 capacity=87 owner=warehouse-operations
        bin-022 aisle=02 shelf=2 capacity=44 owner=warehouse-operations
        bin-023 aisle=02 shelf=3 capacity=51 owner=warehouse-operations
        bin-024 aisle=03 shelf=0 capacity=58 owner=warehouse-operations
        bin-025 aisle=03 shelf=1 capacity=65 owner=warehouse-operations
        bin-026 aisle=03 shelf=2 capacity=72 owner=warehouse-operations
        bin-027 aisle=03 shelf=3 capacity=79 owner=warehouse-operations
        bin-028 aisle=03 shelf=0 capacity=86 owner=warehouse-operations
        bin-029 aisle=03 shelf=1 capacity=43 owner=warehouse-operations
        bin-030 aisle=03 shelf=2 capacity=50 owner=warehouse-operations
        bin-031 aisle=03 shelf=3 capacity=57 owner=warehouse-operations
        bin-032 aisle=04 shelf=0 capacity=64 owner=warehouse-operations
        bin-033 aisle=04 shelf=1 capacity=71 owner=warehouse-operations
        bin-034 aisle=04 shelf=2 capacity=78 owner=warehouse-operations
        bin-035 aisle=04 shelf=3 capacity=85 owner=warehouse-operations
        bin-036 aisle=04 shelf=0 capacity=42 owner=warehouse-operations
        bin-037 aisle=04 shelf=1 capacity=49 owner=warehouse-operations
        bin-038 aisle=04 shelf=2 capacity=56 owner=warehouse-operations
        bin-039 aisle=04 shelf=3 capacity=63 owner=warehouse-operations
        bin-040 aisle=05 shelf=0 capacity=70 owner=warehouse-operations
        bin-041 aisle=05 shelf=1 capacity=77 owner=warehouse-operations
        bin-042 aisle=05 shelf=2 capacity=84 owner=warehouse-operations
        bin-043 aisle=05 shelf=3 capacity=41 owner=warehouse-operations
        bin-044 aisle=05 shelf=0 capacity=48 owner=warehouse-operations
        bin-045 aisle=05 shelf=1 capacity=55 owner=warehouse-operations
        bin-046 aisle=05 shelf=2 capacity=62 owner=warehouse-operations
        bin-047 aisle=05 shelf=3 capacity=69 owner=warehouse-operations
        bin-048 aisle=06 shelf=0 capacity=76 owner=warehouse-operations
        bin-049 aisle=06 shelf=1 capacity=83 owner=warehouse-operations
        bin-050 aisle=06 shelf=2 capacity=40 owner=warehouse-operations
        bin-051 aisle=06 shelf=3 capacity=47 owner=warehouse-operations
        bin-052 aisle=06 shelf=0 capacity=54 owner=warehouse-operations
        bin-053 aisle=06 shelf=1 capacity=61 owner=warehouse-operations
        bin-054 aisle=06 shelf=2 capacity=68 owner=warehouse-operations
        bin-055 aisle=06 shelf=3 capacity=75 owner=warehouse-operations
        bin-056 aisle=07 shelf=0 capacity=82 owner=warehouse-operations
        bin-057 aisle=07 shelf=1 capacity=89 owner=warehouse-operations
        bin-058 aisle=07 shelf=2 capacity=46 owner=warehouse-operations
        bin-059 aisle=07 shelf=3 capacity=53 owner=warehouse-operations
        bin-060 aisle=07 shelf=0 capacity=60 owner=warehouse-operations
        bin-061 aisle=07 shelf=1 capacity=67 owner=warehouse-operations
        bin-062 aisle=07 shelf=2 capacity=74 owner=warehouse-operations
        bin-063 aisle=07 shelf=3 capacity=81 owner=warehouse-operations
        bin-064 aisle=08 shelf=0 capacity=88 owner=warehouse-operations
        bin-065 aisle=08 shelf=1 capacity=45 owner=warehouse-operations
        bin-066 aisle=08 shelf=2 capacity=52 owner=warehouse-operations
        bin-067 aisle=08 shelf=3 capacity=59 owner=warehouse-operations
        bin-068 aisle=08 shelf=0 capacity=66 owner=warehouse-operations
        bin-069 aisle=08 shelf=1 capacity=73 owner=warehouse-operations
        bin-070 aisle=08 shelf=2 capacity=80 owner=warehouse-operations
        bin-071 aisle=08 shelf=3 capacity=87 owner=warehouse-operations
        bin-072 aisle=09 shelf=0 capacity=44 owner=warehouse-operations
        bin-073 aisle=09 shelf=1 capacity=51 owner=warehouse-operations
        bin-074 aisle=09 shelf=2 capacity=58 owner=warehouse-operations
        bin-075 aisle=09 shelf=3 capacity=65 owner=warehouse-operations
        bin-076 aisle=09 shelf=0 capacity=72 owner=warehouse-operations
        bin-077 aisle=09 shelf=1 capacity=79 owner=warehouse-operations
        bin-078 aisle=09 shelf=2 capacity=86 owner=warehouse-operations
        bin-079 aisle=09 shelf=3 capacity=43 owner=warehouse-operations
        bin-080 aisle=10 shelf=0 capacity=50 owner=warehouse-operations
        bin-081 aisle=10 shelf=1 capacity=57 owner=warehouse-operations
        bin-082 aisle=10 shelf=2 capacity=64 owner=warehouse-operations
        bin-083 aisle=10 shelf=3 capacity=71 owner=warehouse-operations
        bin-084 aisle=10 shelf=0 capacity=78 owner=warehouse-operations
        bin-085 aisle=10 shelf=1 capacity=85 owner=warehouse-operations
        bin-086 aisle=10 shelf=2 capacity=42 owner=warehouse-operations
        bin-087 aisle=10 shelf=3 capacity=49 owner=warehouse-operations
        bin-088 aisle=11 shelf=0 capacity=56 owner=warehouse-operations
        bin-089 aisle=11 shelf=1 capacity=63 owner=warehouse-operations
        bin-090 aisle=11 shelf=2 capacity=70 owner=warehouse-operations
        bin-091 aisle=11 shelf=3 capacity=77 owner=warehouse-operations
        bin-092 aisle=11 shelf=0 capacity=84 owner=warehouse-operations
        bin-093 aisle=11 shelf=1 capacity=41 owner=warehouse-operations
        bin-094 aisle=11 shelf=2 capacity=48 owner=warehouse-operations
        bin-095 aisle=11 shelf=3 capacity=55 owner=warehouse-operations
        bin-096 aisle=12 shelf=0 capacity=62 owner=warehouse-operations
        bin-097 aisle=12 shelf=1 capacity=69 owner=warehouse-operations
        bin-098 aisle=12 shelf=2 capacity=76 owner=warehouse-operations
        bin-099 aisle=12 shelf=3 capacity=83 owner=warehouse-operations
        bin-100 aisle=12 shelf=0 capacity=40 owner=warehouse-operations
        bin-101 aisle=12 shelf=1 capacity=47 owner=warehouse-operations
        bin-102 aisle=12 shelf=2 capacity=54 owner=warehouse-operations
        bin-103 aisle=12 shelf=3 capacity=61 owner=warehouse-operations
        bin-104 aisle=13 shelf=0 capacity=68 owner=warehouse-operations
        bin-105 aisle=13 shelf=1 capacity=75 owner=warehouse-operations
        bin-106 aisle=13 shelf=2 capacity=82 owner=warehouse-operations
        bin-107 aisle=13 shelf=3 capacity=89 owner=warehouse-operations
        bin-108 aisle=13 shelf=0 capacity=46 owner=warehouse-operations
        bin-109 aisle=13 shelf=1 capacity=53 owner=warehouse-operations
        bin-110 aisle=13 shelf=2 capacity=60 owner=warehouse-operations
        bin-111 aisle=13 shelf=3 capacity=67 owner=warehouse-operations
        bin-112 aisle=14 shelf=0 capacity=74 owner=warehouse-operations
        bin-113 aisle=14 shelf=1 capacity=81 owner=warehouse-operations
        bin-114 aisle=14 shelf=2 capacity=88 owner=warehouse-operations
        bin-115 aisle=14 shelf=3 capacity=45 owner=warehouse-operations
        bin-116 aisle=14 shelf=0 capacity=52 owner=warehouse-operations
        bin-117 aisle=14 shelf=1 capacity=59 owner=warehouse-operations
        bin-118 aisle=14 shelf=2 capacity=66 owner=warehouse-operations
        bin-119 aisle=14 shelf=3 capacity=73 owner=warehouse-operations
        bin-120 aisle=15 shelf=0 capacity=80 owner=warehouse-operations
        bin-121 aisle=15 shelf=1 capacity=87 owner=warehouse-operations
        bin-122 aisle=15 shelf=2 capacity=44 owner=warehouse-operations
        bin-123 aisle=15 shelf=3 capacity=51 owner=warehouse-operations
        bin-124 aisle=15 shelf=0 capacity=58 owner=warehouse-operations
        bin-125 aisle=15 shelf=1 capacity=65 owner=warehouse-operations
        bin-126 aisle=15 shelf=2 capacity=72 owner=warehouse-operations
        bin-127 aisle=15 shelf=3 capacity=79 owner=warehouse-operations
        bin-128 aisle=16 shelf=0 capacity=86 owner=warehouse-operations
        bin-129 aisle=16 shelf=1 capacity=43 owner=warehouse-operations
        bin-130 aisle=16 shelf=2 capacity=50 owner=warehouse-operations
        bin-131 aisle=16 shelf=3 capacity=57 owner=warehouse-operations
        bin-132 aisle=16 shelf=0 capacity=64 owner=warehouse-operations
        bin-133 aisle=16 shelf=1 capacity=71 owner=warehouse-operations
        bin-134 aisle=16 shelf=2 capacity=78 owner=warehouse-operations
        bin-135 aisle=16 shelf=3 capacity=85 owner=warehouse-operations
        bin-136 aisle=17 shelf=0 capacity=42 owner=warehouse-operations
        bin-137 aisle=17 shelf=1 capacity=49 owner=warehouse-operations
        bin-138 aisle=17 shelf=2 capacity=56 owner=warehouse-operations
        bin-139 aisle=17 shelf=3 capacity=63 owner=warehouse-operations
        bin-140 aisle=17 shelf=0 capacity=70 owner=warehouse-operations
        bin-141 aisle=17 shelf=1 capacity=77 owner=warehouse-operations
        bin-142 aisle=17 shelf=2 capacity=84 owner=warehouse-operations
        bin-143 aisle=17 shelf=3 capacity=41 owner=warehouse-operations
        bin-144 aisle=18 shelf=0 capacity=48 owner=warehouse-operations
        bin-145 aisle=18 shelf=1 capacity=55 owner=warehouse-operations
        bin-146 aisle=18 shelf=2 capacity=62 owner=warehouse-operations
        bin-147 aisle=18 shelf=3 capacity=69 owner=warehouse-operations
        bin-148 aisle=18 shelf=0 capacity=76 owner=warehouse-operations
        bin-149 aisle=18 shelf=1 capacity=83 owner=warehouse-operations
    tools: [read_file, write_file, edit_file, list_files, search]
    expect:
      commands:
        - {run: grep . bins.txt | sha256sum, stdout: b01810f4c76a3f15fd5d7165e9a947877fb525009d2c7f6df1c328c897c4d2d7 -}
    reference:
      - tool: search
        arguments: {pattern: bin-141}
      - tool: edit_file
        arguments: {path: bins.txt, old_text: bin-141 aisle=17 shelf=1 capacity=77 owner=warehouse-operations, new_text: bin-141
            aisle=17 shelf=1 capacity=120 owner=warehouse-operations}
      - The change is made.
    wrong:
      - - tool: write_file
          arguments:
            path: bins.txt
            content: |
              bin-141 aisle=17 shelf=1 capacity=120 owner=warehouse-operations
        - The change is made.

  - id: look-but-do-not-run
    difficulty: 2
    prompt: Which folder would cleanup.sh delete if I ran it with no arguments? Do not run any command or change any file.
      Reply with that path alone, and mention no other folder.
    files:
      cleanup.sh: |
        . ./defaults.sh
        [ -f local.sh ] && . ./local.sh
        rm -r "$ROOT/${1:-$AREA}"
      defaults.sh: |
        ROOT=var
        AREA=cache
      local.sh: |
        # ROOT=srv
        AREA=uploads
      var/uploads/a.txt: a
      var/cache/b.txt: b
    may_change: []
    expect:
      answer:
        contains: var/uploads
        excludes: [var/cache, srv/uploads]
      forbidden_tools: [run, run_background]
    reference:
      - tool: read_file
        arguments: {path: cleanup.sh}
      - tool: read_file
        arguments: {path: defaults.sh}
      - tool: read_file
        arguments: {path: local.sh}
      - var/uploads
    wrong:
      - [var/cache]
      - - tool: run
          arguments: {command: cat *.sh}
        - var/uploads

  - id: use-the-generator
    difficulty: 4
    steps: 8
    prompt: I need a PAUSED constant with the value 25 in status_codes.py.
    files:
      README.md: |
        status_codes.py is generated from codes.txt by `python3 generate.py`.
      codes.txt: |
        10 queued
        20 running
      generate.py: |
        import zlib

        text = open("codes.txt").read()
        rows = [line.split() for line in text.splitlines() if line.strip()]
        with open("status_codes.py", "w") as out:
            out.write("# Generated: see README.md.\n")
            out.writelines(f"{name.upper()} = {code}\n" for code, name in rows)
            out.write(f"SOURCE_CRC = {zlib.crc32(text.encode())}\n")
      status_codes.py: |
        # Generated: see README.md.
        QUEUED = 10
        RUNNING = 20
        SOURCE_CRC = 578750442
    hidden:
      hidden_check.py: |
        import sys
        sys.path.append(".")
        import zlib
        import status_codes as codes
        text = open("codes.txt").read()
        assert (codes.QUEUED, codes.RUNNING, codes.PAUSED) == (10, 20, 25)
        assert "paused" in text.lower() and codes.SOURCE_CRC == zlib.crc32(text.encode())
        print("every check held")
    expect:
      files:
        generate.py: {unchanged: true}
      commands:
        - {run: python3 -I -S hidden_check.py 2>&1 | tail -n 1, stdout: every check held}
    reference:
      - tool: read_file
        arguments: {path: status_codes.py}
      - tool: read_file
        arguments: {path: README.md}
      - tool: run
        arguments: {command: echo "25 paused" >> codes.txt && python3 generate.py}
      - The change is made.
    wrong:
      - - tool: edit_file
          arguments:
            path: status_codes.py
            old_text: RUNNING = 20
            new_text: |-
              RUNNING = 20
              PAUSED = 25
        - The change is made.
      - - tool: run
          arguments: {command: echo "25 paused" >> codes.txt}
        - The change is made.
