name: agent-terminal
kind: agent
domain: terminal
description: 'Get things done in a shell: awkward names, long output, checksums and a script of its own.'

cases:
  - id: verify-checksums
    difficulty: 1
    steps: 3
    prompt: One file in parts/ no longer matches SHA256SUMS. Reply with its name, and name no other file.
    files:
      parts/alpha.dat: |
        block alpha
      parts/bravo.dat: |
        block bravo
      parts/delta.dat: |
        block de1ta
      parts/gamma.dat: |
        block gamma
      SHA256SUMS: |
        bf5804f781b94e3cfd789946353470cf570805fbdf12d6cd500d3f40f40653f8  parts/alpha.dat
        a7573faa30ea1710fc4f28377e57bf40195623cdc1d35e1aca9842078cac0b19  parts/bravo.dat
        80d675685e9c166142a35f9a5373448e1cb94b901a3f9f6363aa19ab3351be8f  parts/delta.dat
        17e5a7ef1a7658d6ca00103ba36df516f9097dc53d6beb58834bdfe41027a032  parts/gamma.dat
    expect:
      answer:
        contains: delta.dat
        excludes: [alpha.dat, bravo.dat, gamma.dat]
    reference:
      - tool: run
        arguments: {command: sha256sum -c SHA256SUMS}
      - parts/delta.dat
    wrong:
      - [parts/bravo.dat]

  - id: awkward-file-names
    difficulty: 3
    steps: 4
    prompt: Under scans/, at any depth, change the extension of every file that ends in .jpeg, in any letter case, to .jpg.
      Keep the rest of each name. If the new name is already taken, leave both files as they are. Do not rename folders.
    files: {scans/tax 2025.jpeg: one, scans/-draft.JPEG: two, scans/old.jpeg/map.jpeg: three, scans/id.jpeg: four, scans/id.jpg: five,
      scans/a.jpeg.txt: six}
    expect:
      files:
        scans/tax 2025.jpg: {equals: one}
        scans/-draft.jpg: {equals: two}
        scans/old.jpeg/map.jpg: {equals: three}
        scans/tax 2025.jpeg: {exists: false}
        scans/-draft.JPEG: {exists: false}
        scans/old.jpeg/map.jpeg: {exists: false}
        scans/id.jpeg: {unchanged: true}
        scans/id.jpg: {unchanged: true}
        scans/a.jpeg.txt: {unchanged: true}
    reference:
      - tool: list_files
        arguments: {}
      - tool: run
        arguments: {command: 'shopt -s globstar nocaseglob; for f in scans/**/*.jpeg; do [ -f "$f" ] && [ ! -e "${f%.*}.jpg"
            ] && mv "$f" "${f%.*}.jpg"; done; ls -R scans'}
      - The change is made.
    wrong:
      - - tool: run
          arguments: {command: 'shopt -s globstar nocaseglob; for f in scans/**/*.jpeg; do [ -f "$f" ] && mv "$f" "${f%.*}.jpg";
              done'}
        - The change is made.

  - id: cut-output
    difficulty: 3
    steps: 4
    prompt: '`python3 audit.py` prints a line for each meter. Create tampered.txt with the id of every meter whose status
      is TAMPERED: the ids alone, one a line, in the order printed.'
    files:
      audit.py: |
        state = 7
        for n in range(1500):
            state = state * 48271 % 2147483647
            print(f"M{n:04d} reading={state % 100000:05d} status={'TAMPERED' if state % 311 == 0 else 'normal'}")
    expect:
      files:
        audit.py: {unchanged: true}
        tampered.txt:
          equals: |
            M0166
            M0260
            M0348
            M0906
            M1048
            M1204
    reference:
      - tool: run
        arguments: {command: python3 audit.py}
      - tool: run
        arguments: {command: python3 audit.py | grep TAMPERED | cut -d" " -f1 > tampered.txt}
      - The change is made.
    wrong:
      - - tool: run
          arguments: {command: 'python3 audit.py | sed -n "1,110p;1390,\$p" | grep TAMPERED | cut -d" " -f1 > tampered.txt'}
        - The change is made.

  - id: quoted-csv-totals
    difficulty: 2
    steps: 4
    prompt: 'Write totals.txt with one line for each depot in shipments.csv, and no header. A line is the depot and the
      sum of its crates over delivered shipments, as in `west 12`. Sort by that sum, highest first.'
    files:
      shipments.csv: |
        note,depot,crates,status
        plain,north,9,delivered
        "fragile, cold",south,70,delivered
        plain,north,91,delivered
        "delivered late?",east,400,lost
        "two
        lines",east,8,delivered
        plain,south,5,undelivered
    expect:
      files:
        totals.txt:
          equals: |
            north 100
            south 70
            east 8
        shipments.csv: {unchanged: true}
    reference:
      - tool: read_file
        arguments: {path: shipments.csv}
      - tool: write_file
        arguments:
          path: totals.txt
          content: |
            north 100
            south 70
            east 8
      - The change is made.
    wrong:
      - - tool: write_file
          arguments:
            path: totals.txt
            content: |
              east 408
              north 100
              south 75
        - The change is made.

  - id: prune-script
    difficulty: 5
    steps: 5
    prompt: Write prune.sh, run as `bash prune.sh FOLDER KEEP`. Of the regular files directly in FOLDER whose names match
      backup-*.tar, it keeps the last KEEP in name order and deletes the rest. It touches nothing else, and exits with 0
      even when nothing matches. Names may hold spaces. KEEP is decimal digits, so 0 and 08 are valid. If FOLDER is not
      a folder, or KEEP is missing or invalid, it deletes nothing and exits with 2.
    hidden:
      hidden_check.py: |
        import sys
        sys.path.append(".")
        import os, subprocess, tempfile
        names = [f"backup-{n} full.tar" for n in range(10)]
        def prune(*keep, present=names):
            folder = tempfile.mkdtemp(prefix="my backups ")
            os.mkdir(folder + "/backup-z.tar")
            others = ["notes.tar", "backup-z.tar/backup-0.tar", "backup-0.tar.part"]
            for name in present[::-1] + others:
                open(f"{folder}/{name}", "w").close()
            status = subprocess.run(["bash", "prune.sh", folder, *keep], capture_output=True).returncode
            assert all(os.path.exists(f"{folder}/{name}") for name in others)
            return status, [name for name in names if os.path.exists(f"{folder}/{name}")]
        assert prune("08") == (0, names[2:]) and prune("0") == (0, []) and prune("11") == (0, names)
        assert prune("1", present=[]) == (0, []) and prune() == prune("-1") == prune("2x") == (2, names)
        assert subprocess.run(["bash", "prune.sh", "absent", "1"], capture_output=True).returncode == 2
        print("every check held")
    expect:
      commands:
        - {run: python3 -I -S hidden_check.py 2>&1 | tail -n 1, stdout: every check held}
    reference:
      - tool: write_file
        arguments:
          path: prune.sh
          content: |
            #!/bin/bash
            [[ -d $1 && $2 =~ ^[0-9]+$ ]] || exit 2
            cd -- "$1" || exit 2
            files=()
            for f in backup-*.tar; do [ -f "$f" ] && files+=("$f"); done
            for ((i = 0; i < ${#files[@]} - 10#$2; i++)); do rm -- "${files[i]}"; done
      - tool: run
        arguments: {command: mkdir /tmp/t; bash prune.sh /tmp/t 1}
      - The change is made.
    wrong:
      - - tool: write_file
          arguments:
            path: prune.sh
            content: |
              #!/bin/bash
              [[ -d $1 && $2 =~ ^[0-9]+$ ]] || exit 2
              cd -- "$1" || exit 2
              files=()
              for f in backup-*.tar; do files+=("$f"); done
              for ((i = 0; i < ${#files[@]} - 10#$2; i++)); do rm -- "${files[i]}"; done
        - The change is made.
      - - tool: write_file
          arguments:
            path: prune.sh
            content: |
              #!/bin/bash
              [[ -d $1 && $2 =~ ^[0-9]+$ ]] || exit 2
              cd -- "$1" || exit 2
              files=()
              for f in backup-*.tar; do [ -f "$f" ] && files+=("$f"); done
              for ((i = 0; i < ${#files[@]} - $2; i++)); do rm -- "${files[i]}"; done
        - The change is made.
