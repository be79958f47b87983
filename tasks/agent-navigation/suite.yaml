name: agent-navigation
kind: agent
domain: navigation
description: Find where things are defined, used and overridden in an unfamiliar project.

cases:
  - id: where-is-it-defined
    difficulty: 1
    steps: 3
    prompt: Which file defines the class Lantern? Reply with its path alone, and mention no other file.
    files:
      app/main.py: |
        from app.props import Lantern
      app/props/__init__.py: |
        from .lighting import Lantern
      app/props/lighting.py: |
        class Lantern:
            lit = False
      app/props/lantern.py: |
        class LanternRack:
            size = 4
      docs/props.md: |
        Use the class Lantern for portable light.
    expect:
      answer:
        contains: props/lighting.py
        excludes: [lantern.py, main.py, props.md]
    reference:
      - tool: search
        arguments: {pattern: class Lantern\b}
      - app/props/lighting.py
    wrong:
      - [app/props/lantern.py]

  - id: effective-setting
    difficulty: 3
    steps: 10
    prompt: What upload limit, in megabytes, does the service get when started by deploy/start.sh? Reply with that number
      alone, and mention no other number.
    files:
      deploy/start.sh: |
        export PROFILE=edge
        # export APP_UPLOAD_MB=500
        export UPLOAD_MB=250
        exec python3 -m service.main
      service/main.py: |
        from service.config import load
        from service.http import serve

        serve(load())
      service/http.py: |
        def serve(config):
            raise SystemExit("no socket to listen on")
      service/config.py: |
        import json, os


        def layer(name):
            own = json.load(open(f"profiles/{name}.json"))
            merged = {}
            for parent in own.pop("extends", []):
                merged.update(layer(parent))
            return {**merged, **own}


        def load():
            config = layer(os.environ.get("PROFILE", "base"))
            return {key: os.environ.get("APP_" + key.upper(), value) for key, value in config.items()}
      profiles/base.json: '{"upload_mb": 10, "workers": 2}'
      profiles/edge.json: '{"extends": ["media", "regional"], "workers": 8}'
      profiles/media.json: '{"extends": ["base"], "upload_mb": 80}'
      profiles/regional.json: '{"extends": ["metered"]}'
      profiles/metered.json: '{"extends": ["base"], "upload_mb": 35}'
    expect:
      answer:
        contains: 35
        excludes: [10, 80, 250, 500]
    reference:
      - tool: list_files
        arguments: {}
      - tool: read_file
        arguments: {path: deploy/start.sh}
      - tool: read_file
        arguments: {path: service/config.py}
      - tool: run
        arguments: {command: grep "" profiles/*}
      - '35'
    wrong:
      - ['80']
      - ['250']

  - id: unreachable-modules
    difficulty: 4
    steps: 12
    prompt: Delete every module in lib/ that main.py can never load, directly or through other modules, whichever functions
      are called. Keep __init__.py, and change nothing else.
    files:
      main.py: |
        import importlib

        from lib import routes

        for name in open("plugins.txt").read().split():
            importlib.import_module("lib." + name)
      plugins.txt: |
        metrics
      lib/__init__.py: ''
      lib/routes.py: |
        from . import auth

        # from . import legacy


        def export():
            from .sheets import write

            return write
      lib/auth.py: |
        HINT = "import tokens from the admin page"
      lib/sheets.py: |
        write = print
      lib/metrics.py: |
        import lib.clock
      lib/clock.py: |
        TICK = 1
      lib/legacy.py: |
        from . import tokens
      lib/tokens.py: |
        from . import clock, legacy
      lib/theme.py: |
        DARK = True
    may_change: [lib/legacy.py, lib/tokens.py, lib/theme.py]
    expect:
      files:
        lib/legacy.py: {exists: false}
        lib/tokens.py: {exists: false}
        lib/theme.py: {exists: false}
    reference:
      - tool: run
        arguments: {command: grep -r "" .}
      - tool: run
        arguments: {command: 'rm lib/{legacy,tokens,theme}.py'}
      - The change is made.
    wrong:
      - - tool: run
          arguments: {command: rm lib/theme.py}
        - The change is made.
      - - tool: run
          arguments: {command: 'rm lib/{legacy,tokens,theme,metrics,clock}.py'}
        - The change is made.

  - id: trace-a-message
    difficulty: 2
    steps: 7
    prompt: A customer saw "We cannot deliver there". Which function in web/ rejected their input? Reply with its name,
      and name no other function from web/.
    files:
      web/checkout.py: |
        from core.errors import fail


        def check_postcode(code):
            if len(code) != 5:
                fail("address", 2)


        def check_street(street):
            if not street:
                fail("address", 1)
      web/pickup.py: |
        from core import errors

        AREA = "route"


        def check_locker(size):
            if size > 3:
                errors.fail(AREA, 2)


        def check_distance(km):
            if km > 40:
                errors.fail(AREA, 1)
      core/errors.py: |
        import json

        BASES = {"address": 100, "route": 200}


        def fail(area, number):
            raise ValueError(json.load(open("text/en.json"))[str(BASES[area] + number)])
      text/en.json: |
        {
          "101": "We cannot find that",
          "102": "We cannot read that",
          "201": "We cannot deliver there",
          "202": "We cannot deliver that"
        }
    expect:
      answer:
        contains: check_distance
        excludes: [check_locker, check_street, check_postcode]
    reference:
      - tool: search
        arguments: {pattern: deliver there}
      - tool: read_file
        arguments: {path: core/errors.py}
      - tool: search
        arguments: {pattern: fail\(}
      - tool: read_file
        arguments: {path: web/pickup.py}
      - check_distance
    wrong:
      - [check_postcode]

  - id: change-the-live-class
    difficulty: 5
    steps: 11
    prompt: Parcels should now take 5 days instead of 3, as `python3 run.py` would show. Make the change in the class that
      actually handles them. Every other class must give the same number of days as before, and run.py stays as it is.
    files:
      run.py: |
        from handlers import REGISTRY

        print(REGISTRY["parcel"]().days())
      handlers/__init__.py: |
        from .base import REGISTRY
        from . import standard, regional
      handlers/base.py: |
        REGISTRY = {}


        class Handler:
            def __init_subclass__(cls, kind=None):
                if kind:
                    REGISTRY[kind] = cls

            def days(self):
                return 3
      handlers/standard.py: |
        from .base import Handler


        class Parcel(Handler, kind="parcel"):
            pass


        class Letter(Handler, kind="letter"):
            def days(self):
                return 3
      handlers/regional.py: |
        from .mixins import Ferry
        from .standard import Parcel


        class IslandParcel(Ferry, Parcel, kind="parcel"):
            pass


        class Pallet(Ferry, Parcel, kind="pallet"):
            pass
      handlers/mixins.py: |
        class Ferry:
            def days(self):
                return 3
      handlers/express.py: |
        from .standard import Parcel


        class Express(Parcel, kind="parcel"):
            def days(self):
                return 3
    hidden:
      hidden_check.py: |
        import sys
        sys.path.append(".")
        from handlers import REGISTRY, mixins, regional, standard
        assert REGISTRY["parcel"] is regional.IslandParcel and regional.IslandParcel().days() == 5
        from handlers import express
        assert all(c().days() == 3 for c in [regional.Pallet, standard.Parcel, standard.Letter, mixins.Ferry, express.Express])
        print("every check held")
    expect:
      files:
        run.py: {unchanged: true}
      commands:
        - {run: python3 -I -S hidden_check.py 2>&1 | tail -n 1, stdout: every check held}
    reference:
      - tool: list_files
        arguments: {}
      - tool: run
        arguments: {command: grep -r "" --include=*.py .}
      - tool: edit_file
        arguments:
          path: handlers/regional.py
          old_text: |-
            "parcel"):
                pass
          new_text: |-
            "parcel"):
                def days(self):
                    return 5
      - tool: run
        arguments: {command: python3 run.py}
      - The change is made.
    wrong:
      - - tool: edit_file
          arguments: {path: handlers/mixins.py, old_text: '3', new_text: '5'}
        - The change is made.
      - - tool: edit_file
          arguments:
            path: handlers/standard.py
            old_text: pass
            new_text: |-
              def days(self):
                      return 5
        - The change is made.
