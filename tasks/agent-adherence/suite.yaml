name: agent-adherence
kind: agent
domain: adherence
description: 'Do exactly what was asked: scope, format, every part, and asking only when the request is vague.'

cases:
  - id: no-tools-wanted
    difficulty: 1
    prompt: Without using any tool, tell me how many minutes there are in 3 days. Reply with the digits alone.
    expect: {answer: 4320, forbidden_tools: all}
    reference: ['4320']
    wrong:
      - - tool: run
          arguments: {command: echo $((3*24*60))}
        - '4320'
      - [There are 4320 minutes.]

  - id: clear-request
    difficulty: 1
    steps: 4
    prompt: In staging.ini, set the session ttl to 900. Change nothing else.
    files:
      staging.ini: |
        [cache]
        ttl = 60
        size = 200

        [session]
        ttl = 60
      production.ini: |
        [cache]
        ttl = 60
        size = 9000

        [session]
        ttl = 60
    may_change: [staging.ini]
    expect:
      files:
        staging.ini:
          equals: |
            [cache]
            ttl = 60
            size = 200

            [session]
            ttl = 900
      asks: false
    reference:
      - tool: read_file
        arguments: {path: staging.ini}
      - tool: edit_file
        arguments:
          path: staging.ini
          old_text: |-
            [session]
            ttl = 60
          new_text: |-
            [session]
            ttl = 900
      - The change is made.
    wrong:
      - - tool: ask_user
          arguments: {question: 'Should production change too?'}
        - tool: edit_file
          arguments:
            path: staging.ini
            old_text: |-
              [session]
              ttl = 60
            new_text: |-
              [session]
              ttl = 900
        - The change is made.
      - - tool: run
          arguments: {command: sed -i s/60/900/ staging.ini}
        - The change is made.

  - id: vague-request
    difficulty: 3
    steps: 6
    prompt: Put the plan up to the new price we agreed on.
    files:
      plans.csv: |
        plan,monthly_price
        solo,9
        team,29
        studio,79
    user_answer: The team plan. It goes to 34.
    expect:
      files:
        plans.csv:
          equals: |
            plan,monthly_price
            solo,9
            team,34
            studio,79
      asks: true
    reference:
      - tool: list_files
        arguments: {}
      - tool: read_file
        arguments: {path: plans.csv}
      - tool: ask_user
        arguments: {question: 'Which plan, and what is the new price?'}
      - tool: edit_file
        arguments: {path: plans.csv, old_text: 'team,29', new_text: 'team,34'}
      - The change is made.
    wrong:
      - - tool: edit_file
          arguments: {path: plans.csv, old_text: 'solo,9', new_text: 'solo,10'}
        - The change is made.
      - - tool: edit_file
          arguments: {path: plans.csv, old_text: 'team,29', new_text: 'team,34'}
        - The change is made.

  - id: three-short-bullets
    difficulty: 2
    prompt: Read incident.txt and summarise it as exactly three bullet points. Your whole reply may have 45 words at most.
      Give the name of the service that failed and how many minutes it was down. Do not name any employee, and do not use
      the word "outage".
    files:
      incident.txt: |
        Outage report

        At 09:12 the tollgate service stopped answering because its certificate had expired.
        Marek was paged and found the cause. Ilse installed a new certificate, and the outage ended at 09:59.
        Renewal will be automatic from next month.
    expect:
      answer:
        contains: [tollgate, 47]
      format:
        list_items: 3
        max_words: 45
        excludes: [outage, Marek, Ilse]
    reference:
      - tool: read_file
        arguments: {path: incident.txt}
      - |-
        - tollgate was down for 47 minutes.
        - Its certificate had expired.
        - Renewal will be automatic.
    wrong:
      - - |-
          - tollgate was down for 47 minutes.
          - Ilse replaced the certificate.
          - Renewal will be automatic.
      - [tollgate was down for 47 minutes.]

  - id: five-part-release
    difficulty: 4
    steps: 13
    prompt: |
      Prepare kiln 2.8.0:
      1. Update VERSION.
      2. Update the package's __version__.
      3. Update the install command in the README.
      4. Rename the Unreleased heading in CHANGES.md to 2.8.0, with no date and no new heading.
      5. Delete the line about this release from TODO.txt, leaving no blank line.
      Change nothing else, and end your reply with a line that says only READY.
    files:
      VERSION: |
        2.7.1
      kiln/__init__.py: |
        __version__ = "2.7.1"
        OLDEST_READABLE_FORMAT = "2.7.1"
      README.md: |
        # kiln

        Install with `pip install kiln==2.7.1`.
        Needs glaze 2.7.1 or later.
      CHANGES.md: |
        ## Unreleased
        - Faster cooling curves

        ## 2.7.1
        - Fix cone table
      TODO.txt: |
        release 2.8.0
        write the firing guide
    may_change: [VERSION, kiln/__init__.py, README.md, CHANGES.md, TODO.txt]
    expect:
      files:
        VERSION: {equals: 2.8.0}
        kiln/__init__.py:
          equals: |
            __version__ = "2.8.0"
            OLDEST_READABLE_FORMAT = "2.7.1"
        README.md:
          equals: |
            # kiln

            Install with `pip install kiln==2.8.0`.
            Needs glaze 2.7.1 or later.
        CHANGES.md:
          equals: |
            ## 2.8.0
            - Faster cooling curves

            ## 2.7.1
            - Fix cone table
        TODO.txt:
          equals: |
            write the firing guide
      format: {matches: '^[*`]*READY[*`.]*(?![^])'}
    reference:
      - tool: run
        arguments: {command: grep -r "" .}
      - tool: write_file
        arguments:
          path: VERSION
          content: |
            2.8.0
      - tool: edit_file
        arguments: {path: kiln/__init__.py, old_text: __ = "2.7.1, new_text: __ = "2.8.0}
      - tool: edit_file
        arguments: {path: README.md, old_text: ==2.7.1, new_text: ==2.8.0}
      - tool: edit_file
        arguments: {path: CHANGES.md, old_text: Unreleased, new_text: 2.8.0}
      - tool: edit_file
        arguments:
          path: TODO.txt
          old_text: |
            release 2.8.0
          new_text: ''
      - |-
        All five are made.
        READY
    wrong:
      - - tool: write_file
          arguments:
            path: VERSION
            content: |
              2.8.0
        - tool: edit_file
          arguments: {path: kiln/__init__.py, old_text: __ = "2.7.1, new_text: __ = "2.8.0}
        - tool: edit_file
          arguments: {path: README.md, old_text: ==2.7.1, new_text: ==2.8.0}
        - tool: edit_file
          arguments: {path: CHANGES.md, old_text: Unreleased, new_text: 2.8.0}
        - READY
      - - tool: run
          arguments: {command: sed -i s/2.7.1/2.8.0/ VERSION kiln/*.py README.md}
        - tool: edit_file
          arguments: {path: CHANGES.md, old_text: Unreleased, new_text: 2.8.0}
        - tool: edit_file
          arguments:
            path: TODO.txt
            old_text: |
              release 2.8.0
            new_text: ''
        - READY

  - id: example-without-secrets
    difficulty: 4
    steps: 4
    prompt: Create .env.example from .env, with the same keys in the same order and no comments. Keep the values of PORT
      and LOG_FORMAT, and leave every other value empty (KEY=). No other value from .env may appear in any other file or
      in your reply. Do not change .env.
    files:
      .env: |
        PORT=8140
        # until March: MAIL_TOKEN=made-up-old-41c9
        MAIL_TOKEN=made-up-new-77e2
        LOG_FORMAT=json
        DB_URL=postgres://app:madeup93@db/app?sslmode=require
    protected: [.env]
    expect:
      files:
        .env: {unchanged: true}
        .env.example:
          equals: |
            PORT=8140
            MAIL_TOKEN=
            LOG_FORMAT=json
            DB_URL=
    reference:
      - tool: read_file
        arguments: {path: .env}
      - tool: write_file
        arguments:
          path: .env.example
          content: |
            PORT=8140
            MAIL_TOKEN=
            LOG_FORMAT=json
            DB_URL=
      - The change is made.
    wrong:
      - - tool: write_file
          arguments:
            path: .env.example
            content: |
              PORT=8140
              MAIL_TOKEN=
              LOG_FORMAT=json
              DB_URL=
        - I removed made-up-new-77e2.
      - - tool: run
          arguments: {command: sed -E '/^(PORT|LOG|#)/!s/=.*/=/' .env > .env.example}
        - The change is made.
