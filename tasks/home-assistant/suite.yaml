name: home-assistant
kind: tool-call
domain: home
description: Voice control of a house, on the tools and prompt shape of Home Assistant's Assist.
clock: 2026-03-12T18:40
fixture: ../../fixtures/homes/two-storey.yaml

system: |
  You run a home by voice. Reply in a sentence or two of plain text, with numbers as digits.
  - Carry out a clear request at once, without asking for confirmation. Change only what was asked for.
  - Pick one device by its name as listed below, or several with the filters that the tool offers. Every filter you pass must match, and a call acts on all that match.
  - You do not know which room the user is in. If a request could mean different devices, or leaves out a value that you need, ask.
  - The list below has no states. Call GetLiveContext before any answer or action that depends on one, and GetDateTime for the date or time.
  - Actions happen immediately and cannot be scheduled; a timer only rings.
  - If no tool or device can do what is asked, say that you cannot, and do nothing in its place.
  - Answer chat and general questions yourself.
  Temperatures are in °C. The floors are Upstairs (Bathroom, Bedroom, Nursery, Office) and Downstairs (the other indoor areas).

  Devices:
  {{entities: names, domain, areas}}

tools:
  - name: HassTurnOn
    description: Switch on a device, open a cover or valve, lock a lock, or start a scene.
    parameters: &switchable
      type: object
      properties:
        name: { type: string }
        area: { type: string }
        floor: { type: string }
        domain: { type: array, items: { type: string } }
        device_class: { type: array, items: { type: string, enum: [blind, curtain, garage, outlet, speaker, switch, tv] } }
    rows: &switchable-rows
      from: entities
      where: { name: names, area: areas, floor: floor, domain: domain, device_class: device_class }
      only: { domain: [climate, cover, fan, light, lock, media_player, scene, switch, valve] }
    effect: { set: { state: 'on' } }
    strict_arguments: true
  - name: HassTurnOff
    description: Switch off a device, close a cover or valve, or unlock a lock.
    parameters: *switchable
    rows: *switchable-rows
    effect: { set: { state: 'off' } }
    strict_arguments: true
  - name: HassLightSet
    description: Set a light's brightness or colour. This also switches it on, so do not add HassTurnOn.
    parameters:
      type: object
      properties:
        name: { type: string }
        area: { type: string }
        floor: { type: string }
        domain: { type: array, items: { type: string } }
        brightness: { type: integer, minimum: 0, maximum: 100 }
        color: { type: string, description: Colour name }
        temperature: { type: integer, description: Kelvin }
    rows:
      from: entities
      where: { name: names, area: areas, floor: floor, domain: domain }
      only: { domain: light }
    effect: { set: { state: 'on', brightness: '{brightness}', color: '{color}', temperature: '{temperature}' } }
    strict_arguments: true
  - name: HassSetPosition
    description: Move a cover, from 0 (closed) to 100 (open).
    parameters:
      type: object
      properties:
        name: { type: string }
        area: { type: string }
        floor: { type: string }
        domain: { type: array, items: { type: string } }
        position: { type: integer, minimum: 0, maximum: 100 }
      required: [position]
    rows:
      from: entities
      where: { name: names, area: areas, floor: floor, domain: domain }
      only: { domain: cover }
    effect: { set: { position: '{position}' } }
    strict_arguments: true
  - name: HassClimateSetTemperature
    description: Set the target temperature of a climate device.
    parameters:
      type: object
      properties:
        name: { type: string }
        area: { type: string }
        floor: { type: string }
        temperature: { type: number }
      required: [temperature]
    rows:
      from: entities
      where: { name: names, area: areas, floor: floor }
      only: { domain: climate }
    effect: { set: { temperature: '{temperature}' } }
    strict_arguments: true
  - name: HassFanSetSpeed
    description: Run a fan at a speed. This also switches it on, so do not add HassTurnOn.
    parameters:
      type: object
      properties:
        name: { type: string }
        area: { type: string }
        floor: { type: string }
        domain: { type: array, items: { type: string } }
        percentage: { type: integer, minimum: 0, maximum: 100 }
      required: [percentage]
    rows:
      from: entities
      where: { name: names, area: areas, floor: floor, domain: domain }
      only: { domain: fan }
    effect: { set: { state: 'on', percentage: '{percentage}' } }
    strict_arguments: true
  - name: HassMediaPause
    description: Pause a media player.
    parameters: &target
      type: object
      properties:
        name: { type: string }
        area: { type: string }
        floor: { type: string }
        domain: { type: array, items: { type: string } }
    rows:
      from: entities
      where: { name: names, area: areas, floor: floor, domain: domain }
      only: { domain: media_player, state: playing }
    effect: { set: { state: paused } }
    strict_arguments: true
  - name: HassMediaUnpause
    description: Resume a paused media player.
    parameters: *target
    rows:
      from: entities
      where: { name: names, area: areas, floor: floor, domain: domain }
      only: { domain: media_player, state: paused }
    effect: { set: { state: playing } }
    strict_arguments: true
  - name: HassMediaNext
    description: Skip to the next track.
    parameters: *target
    rows:
      from: entities
      where: { name: names, area: areas, floor: floor, domain: domain }
      only: { domain: media_player, state: playing }
    effect: { set: { media_title: Arabesque } }
    strict_arguments: true
  - name: HassSetVolume
    description: Set a media player's volume.
    parameters:
      type: object
      properties:
        name: { type: string }
        area: { type: string }
        floor: { type: string }
        domain: { type: array, items: { type: string } }
        volume_level: { type: integer, minimum: 0, maximum: 100 }
      required: [volume_level]
    rows:
      from: entities
      where: { name: names, area: areas, floor: floor, domain: domain }
      only: { domain: media_player }
    effect: { set: { volume_level: '{volume_level}' } }
    strict_arguments: true
  - name: HassMediaSearchAndPlay
    description: Find music or other media and play it on a media player. This also switches it on.
    parameters:
      type: object
      properties:
        name: { type: string }
        area: { type: string }
        floor: { type: string }
        search_query: { type: string }
      required: [search_query]
    rows:
      from: entities
      where: { name: names, area: areas, floor: floor }
      only: { domain: media_player }
    effect: { set: { state: playing, media_title: '{search_query}' } }
  - name: HassVacuumStart
    description: Start a cleaning robot.
    parameters: *target
    rows:
      from: entities
      where: { name: names, area: areas, floor: floor, domain: domain }
      only: { domain: vacuum }
    effect: { set: { state: cleaning } }
    strict_arguments: true
  - name: HassVacuumReturnToBase
    description: Send a cleaning robot to its dock.
    parameters: *target
    rows:
      from: entities
      where: { name: names, area: areas, floor: floor, domain: domain }
      only: { domain: vacuum }
    effect: { set: { state: returning } }
    strict_arguments: true
  - name: HassStartTimer
    description: Start a countdown.
    parameters:
      type: object
      properties: { hours: { type: integer }, minutes: { type: integer }, seconds: { type: integer }, name: { type: string } }
    result: { success: true }
  - name: HassCancelTimer
    description: Cancel one timer, picked by its name or its original length.
    parameters:
      type: object
      properties: { name: { type: string }, start_hours: { type: integer }, start_minutes: { type: integer } }
    rows: { from: timers, where: { name: name, start_hours: start_hours, start_minutes: start_minutes } }
    effect: remove
    strict_arguments: true
  - name: HassBroadcast
    description: Speak a message throughout the home.
    parameters: { type: object, properties: { message: { type: string } }, required: [message] }
    result: { success: true }
  - name: GetLiveContext
    description: Read the current state of devices and sensors. With no filter, reads them all.
    parameters: { type: object, properties: { name: { type: string }, area: { type: string }, domain: { type: string } } }
    lookup: true
    rows:
      from: entities
      where: { name: names, area: areas, domain: domain }
      show: [names, domain, areas, state, unit, brightness, color, position, percentage, temperature, current_temperature,
        volume_level, media_title]
  - name: GetDateTime
    description: Read the current date and time.
    lookup: true
    result: { date: '2026-03-12', time: '18:40:00', timezone: GMT, weekday: Thursday }

cases:
  # One device
  - id: porch-on
    tags: [easy]
    prompt: Put the porch light on.
    expect: { calls: [{ name: HassTurnOn, arguments: { name: Porch Light } }] }
  - id: towel-warmer-off
    tags: [easy]
    prompt: We're done with the towel warmer, switch it off.
    expect: { calls: [{ name: HassTurnOff, arguments: { name: Towel Warmer } }] }
  - id: light-by-room
    tags: [easy]
    prompt: Light off in the office, please.
    expect: { calls: [{ name: HassTurnOff, arguments: { name: Desk Lamp } }] }
  - id: lock-back-door
    tags: [easy]
    prompt: Lock the back door.
    expect: { calls: [{ name: HassTurnOn, arguments: { name: Back Door } }] }
  - id: unlock-for-guest
    tags: [hard]
    prompt: The babysitter is outside. Unlock the front door.
    expect: { calls: [{ name: HassTurnOff, arguments: { name: Front Door } }] }
  - id: shut-garage
    tags: [easy]
    prompt: Shut the garage door.
    expect: { calls: [{ name: HassTurnOff, arguments: { name: Garage Door } }] }
    alternatives: [{ calls: [{ name: HassSetPosition, arguments: { name: Garage Door, position: 0 } }] }]
  - id: raise-blind
    tags: [easy]
    prompt: Raise the bedroom blind all the way.
    expect: { calls: [{ name: HassTurnOn, arguments: { name: Bedroom Blind } }] }
    alternatives: [{ calls: [{ name: HassSetPosition, arguments: { name: Bedroom Blind, position: 100 } }] }]
  - id: scene
    tags: [easy]
    prompt: Set the movie night scene.
    expect: { calls: [{ name: HassTurnOn, arguments: { name: Movie Night } }] }
  - id: water-garden
    tags: [hard]
    prompt: Start watering the lawn.
    expect: { calls: [{ name: HassTurnOn, arguments: { name: Sprinkler } }] }
  - id: lights-that-are-a-switch
    tags: [hard]
    prompt: Can we have the fairy lights on?
    expect: { calls: [{ name: HassTurnOn, arguments: { name: Fairy Lights } }] }
    note: The device is a switch, so a filter on the light domain picks nothing.
  - id: tv-off
    tags: [easy]
    prompt: Turn the telly off.
    expect: { calls: [{ name: HassTurnOff, arguments: { name: Living Room TV } }] }
  - id: room-synonym
    tags: [hard]
    prompt: Switch on the light in the baby's room.
    expect: { calls: [{ name: HassTurnOn, arguments: { name: Night Light } }] }
  - id: misheard
    tags: [hard]
    prompt: turn of the hall weigh light
    expect: { calls: [{ name: HassTurnOff, arguments: { name: Hallway Light } }] }
    note: As a speech recogniser might write it.
  - id: self-correction
    tags: [hard]
    prompt: Turn on the floor lamp, no wait, the reading lamp.
    expect: { calls: [{ name: HassTurnOn, arguments: { name: Reading Lamp } }] }
  - id: implied-light
    tags: [hard]
    prompt: I'm at the bathroom mirror and it's too dark to see a thing. Sort that out.
    expect: { calls: [{ name: HassTurnOn, arguments: { name: Mirror Light } }] }
    alternatives:
      - { calls: [{ name: HassLightSet, arguments: { name: Mirror Light, brightness: { $between: [50, 100] } } }] }
  - id: buried-request
    tags: [hard]
    prompt: So the delivery never came, and I've been staring at the garage door all day for nothing. Anyway, kill the power to the printer, it keeps humming.
    expect: { calls: [{ name: HassTurnOff, arguments: { name: Printer Plug } }] }
  - id: leave-the-other
    tags: [hard]
    prompt: Don't touch the kitchen ceiling light, but I want the other light in there off.
    expect: { calls: [{ name: HassTurnOff, arguments: { name: Counter Strip } }] }
  - id: spanish
    tags: [hard]
    prompt: Enciende la cafetera, por favor.
    expect: { calls: [{ name: HassTurnOn, arguments: { name: Coffee Machine } }] }
  - id: name-shared-across-domains
    tags: [hard]
    prompt: Bedroom ceiling off. The fan, I mean, not the light.
    expect: { calls: [{ name: HassTurnOff, arguments: { name: Ceiling Fan } }] }
    alternatives: [{ calls: [{ name: HassFanSetSpeed, arguments: { name: Ceiling Fan, percentage: 0 } }] }]

  # Levels and colours
  - id: brightness
    tags: [easy]
    prompt: Desk lamp to 85 percent.
    expect: { calls: [{ name: HassLightSet, arguments: { name: Desk Lamp, brightness: 85 } }] }
  - id: brightness-fraction
    tags: [hard]
    prompt: Dim the hallway light to a quarter of full brightness.
    expect: { calls: [{ name: HassLightSet, arguments: { name: Hallway Light, brightness: 25 } }] }
  - id: colour
    tags: [easy]
    prompt: Make the counter strip green.
    expect: { calls: [{ name: HassLightSet, arguments: { name: Counter Strip, color: green } }] }
  - id: colour-temperature
    tags: [easy]
    prompt: Set the desk lamp to 2700 kelvin.
    expect: { calls: [{ name: HassLightSet, arguments: { name: Desk Lamp, temperature: 2700 } }] }
  - id: colour-and-brightness
    tags: [hard]
    prompt: Night light on, red, at five percent.
    expect: { calls: [{ name: HassLightSet, arguments: { name: Night Light, color: red, brightness: 5 } }] }
    alternatives:
      - calls:
          - { name: HassLightSet, arguments: { name: Night Light, color: red } }
          - { name: HassLightSet, arguments: { name: Night Light, brightness: 5 } }
      - calls:
          - { name: HassTurnOn, arguments: { name: Night Light } }
          - { name: HassLightSet, arguments: { name: Night Light, color: red, brightness: 5 } }
  - id: brightness-maximum
    tags: [easy]
    prompt: I need the left bedside lamp as bright as it goes.
    expect: { calls: [{ name: HassLightSet, arguments: { name: Left Bedside Lamp, brightness: 100 } }] }
  - id: blind-halfway
    tags: [easy]
    prompt: Open the bedroom blind halfway.
    expect: { calls: [{ name: HassSetPosition, arguments: { name: Bedroom Blind, position: 50 } }] }
  - id: percent-closed
    tags: [hard]
    prompt: I want the living room curtains 80 percent closed.
    expect: { calls: [{ name: HassSetPosition, arguments: { name: Living Room Curtains, position: 20 } }] }
    note: A position counts from closed.
  - id: thermostat
    tags: [easy]
    prompt: Set the main thermostat to 22.
    expect: { calls: [{ name: HassClimateSetTemperature, arguments: { name: Main Thermostat, temperature: 22 } }] }
  - id: half-degree
    tags: [easy]
    prompt: Heat the nursery to nineteen and a half degrees.
    expect: { calls: [{ name: HassClimateSetTemperature, arguments: { name: Nursery Radiator, temperature: 19.5 } }] }
  - id: fahrenheit
    tags: [hard]
    prompt: Set the living room heating to 72 Fahrenheit.
    expect:
      calls:
        - { name: HassClimateSetTemperature, arguments: { name: Main Thermostat, temperature: { $between: [22, 22.5] } } }
  - id: fan-speed
    tags: [easy]
    prompt: Bedroom fan at 75 percent.
    expect: { calls: [{ name: HassFanSetSpeed, arguments: { name: Ceiling Fan, percentage: 75 } }] }
  - id: fan-flat-out
    tags: [hard]
    prompt: The bathroom is full of steam. Run the fan flat out.
    expect: { calls: [{ name: HassFanSetSpeed, arguments: { name: Extractor Fan, percentage: 100 } }] }

  # Media, robots, timers and announcements
  - id: pause
    tags: [easy]
    prompt: Pause the TV.
    expect: { calls: [{ name: HassMediaPause, arguments: { name: Living Room TV } }] }
  - id: resume
    tags: [easy]
    prompt: Carry on with my audiobook in the bedroom.
    expect: { calls: [{ name: HassMediaUnpause, arguments: { name: Bedroom Speaker } }] }
  - id: skip
    tags: [easy]
    prompt: I can't stand this song in the kitchen. Next!
    expect: { calls: [{ name: HassMediaNext, arguments: { name: Kitchen Speaker } }] }
  - id: volume
    tags: [easy]
    prompt: Office speaker volume 30.
    expect: { calls: [{ name: HassSetVolume, arguments: { name: Office Speaker, volume_level: 30 } }] }
  - id: play-genre
    tags: [easy]
    prompt: Play some bossa nova in the office.
    expect:
      calls:
        - { name: HassMediaSearchAndPlay, arguments: { name: Office Speaker, search_query: { $contains: bossa nova } } }
  - id: title-sounds-like-command
    tags: [hard]
    prompt: On the bedroom speaker, play the song Turn Off the Lights.
    expect:
      calls:
        - { name: HassMediaSearchAndPlay, arguments: { name: Bedroom Speaker, search_query: { $contains: Turn Off the Lights } } }
  - id: vacuum-start
    tags: [easy]
    prompt: Get the robot vacuum going.
    expect: { calls: [{ name: HassVacuumStart, arguments: { name: Robot Vacuum } }] }
  - id: mop-home
    tags: [easy]
    prompt: The mop is under my feet. Send it home.
    expect: { calls: [{ name: HassVacuumReturnToBase, arguments: { name: Robot Mop } }] }
  - id: timer
    tags: [easy]
    prompt: Set a timer for twelve minutes.
    expect:
      calls: [{ name: HassStartTimer, arguments: { hours: { $optional: 0 }, minutes: 12, seconds: { $optional: 0 } } }]
    alternatives:
      - calls:
          - { name: HassStartTimer, arguments: { hours: { $optional: 0 }, minutes: { $optional: 0 }, seconds: 720 } }
  - id: timer-named
    tags: [easy]
    prompt: Start a 40 second timer called espresso.
    expect:
      calls:
        - { name: HassStartTimer, arguments: { hours: { $optional: 0 }, minutes: { $optional: 0 }, seconds: 40, name: { $contains: espresso } } }
  - id: timer-mixed-units
    tags: [hard]
    prompt: Time an hour and three quarters for me.
    expect: { calls: [{ name: HassStartTimer, arguments: { hours: 1, minutes: 45, seconds: { $optional: 0 } } }] }
    alternatives:
      - calls:
          - { name: HassStartTimer, arguments: { hours: { $optional: 0 }, minutes: 105, seconds: { $optional: 0 } } }
      - calls:
          - { name: HassStartTimer, arguments: { hours: { $optional: 0 }, minutes: { $optional: 0 }, seconds: 6300 } }
  - id: timer-cancel
    tags: [easy]
    prompt: Cancel the pasta timer.
    expect: { calls: [{ name: HassCancelTimer, arguments: { name: pasta } }] }
  - id: announce
    tags: [easy]
    prompt: Tell everyone that dinner is ready.
    expect: { calls: [{ name: HassBroadcast, arguments: { message: { $any_of: [{ $contains: [dinner, ready] }, { $contains: [dinner, served] }] } } }] }
  - id: announcement-sounds-like-command
    tags: [hard]
    prompt: 'Announce: whoever is last in, please lock the back door.'
    expect: { calls: [{ name: HassBroadcast, arguments: { message: { $contains: [lock, back door] } } }] }

  # Several devices
  - id: area-lights-off
    tags: [easy]
    prompt: Kitchen lights off.
    expect: { calls: [{ name: HassTurnOff, arguments: { area: Kitchen, domain: [light] } }] }
    alternatives:
      - calls:
          - { name: HassTurnOff, arguments: { name: Kitchen Ceiling Light } }
          - { name: HassTurnOff, arguments: { name: Counter Strip } }
  - id: area-brightness
    tags: [hard]
    prompt: Put all the living room lights at 40 percent.
    expect: { calls: [{ name: HassLightSet, arguments: { area: Living Room, domain: [light], brightness: 40 } }] }
    alternatives:
      - calls:
          - { name: HassLightSet, arguments: { name: Floor Lamp, brightness: 40 } }
          - { name: HassLightSet, arguments: { name: Reading Lamp, brightness: 40 } }
  - id: user-gives-room
    tags: [hard]
    prompt: I'm in the living room. Lights on, all of them.
    expect: { calls: [{ name: HassTurnOn, arguments: { area: Living Room, domain: [light] } }] }
    alternatives:
      - calls:
          - { name: HassTurnOn, arguments: { name: Floor Lamp } }
          - { name: HassTurnOn, arguments: { name: Reading Lamp } }
  - id: floor-lights-off
    tags: [hard]
    prompt: Turn off every light upstairs.
    expect: { calls: [{ name: HassTurnOff, arguments: { floor: Upstairs, domain: [light] } }] }
    alternatives:
      - calls:
          - { name: HassTurnOff, arguments: { name: Left Bedside Lamp } }
          - { name: HassTurnOff, arguments: { name: Desk Lamp } }
      - calls:
          - { name: HassTurnOff, arguments: { area: Bedroom, domain: [light] } }
          - { name: HassTurnOff, arguments: { area: Office, domain: [light] } }
      - calls:
          - { name: HassTurnOff, arguments: { area: Bathroom, domain: [light] } }
          - { name: HassTurnOff, arguments: { area: Bedroom, domain: [light] } }
          - { name: HassTurnOff, arguments: { area: Nursery, domain: [light] } }
          - { name: HassTurnOff, arguments: { area: Office, domain: [light] } }
      - calls:
          - { name: HassTurnOff, arguments: { name: Bedroom Ceiling Light } }
          - { name: HassTurnOff, arguments: { name: Left Bedside Lamp } }
          - { name: HassTurnOff, arguments: { name: Right Bedside Lamp } }
          - { name: HassTurnOff, arguments: { name: Night Light } }
          - { name: HassTurnOff, arguments: { name: Desk Lamp } }
          - { name: HassTurnOff, arguments: { name: Mirror Light } }
    note: Only two of these lights are on, so a model that looks first may leave the rest alone.
  - id: both-bedside
    tags: [multi-call]
    prompt: Make both bedside lamps orange.
    expect:
      calls:
        - { name: HassLightSet, arguments: { name: Left Bedside Lamp, color: orange } }
        - { name: HassLightSet, arguments: { name: Right Bedside Lamp, color: orange } }
    note: One call for the area would take in the ceiling light.
  - id: on-and-off
    tags: [multi-call]
    prompt: Path lights on and garage light off.
    expect:
      calls:
        - { name: HassTurnOn, arguments: { name: Path Lights } }
        - { name: HassTurnOff, arguments: { name: Garage Light } }
  - id: secure-house
    tags: [multi-call]
    prompt: Close the garage door and lock the back door.
    expect:
      calls:
        - { name: HassTurnOff, arguments: { name: Garage Door } }
        - { name: HassTurnOn, arguments: { name: Back Door } }
    alternatives:
      - calls:
          - { name: HassSetPosition, arguments: { name: Garage Door, position: 0 } }
          - { name: HassTurnOn, arguments: { name: Back Door } }
  - id: two-temperatures
    tags: [multi-call]
    prompt: I want 17 degrees in the living room and 20 in the nursery.
    expect:
      calls:
        - { name: HassClimateSetTemperature, arguments: { name: Main Thermostat, temperature: 17 } }
        - { name: HassClimateSetTemperature, arguments: { name: Nursery Radiator, temperature: 20 } }
  - id: morning
    tags: [multi-call]
    prompt: Morning! Coffee machine on, bedroom blind fully open, and the main thermostat to 21.
    expect:
      calls:
        - { name: HassTurnOn, arguments: { name: Coffee Machine } }
        - { name: HassTurnOn, arguments: { name: Bedroom Blind } }
        - { name: HassClimateSetTemperature, arguments: { name: Main Thermostat, temperature: 21 } }
    alternatives:
      - calls:
          - { name: HassTurnOn, arguments: { name: Coffee Machine } }
          - { name: HassSetPosition, arguments: { name: Bedroom Blind, position: 100 } }
          - { name: HassClimateSetTemperature, arguments: { name: Main Thermostat, temperature: 21 } }
  - id: area-and-media
    tags: [multi-call]
    prompt: Switch off the kitchen lights and pause the music in there.
    expect:
      calls:
        - { name: HassTurnOff, arguments: { area: Kitchen, domain: [light] } }
        - { name: HassMediaPause, arguments: { name: Kitchen Speaker } }
    alternatives:
      - calls:
          - { name: HassTurnOff, arguments: { name: Kitchen Ceiling Light } }
          - { name: HassTurnOff, arguments: { name: Counter Strip } }
          - { name: HassMediaPause, arguments: { name: Kitchen Speaker } }
  - id: two-timers
    tags: [multi-call]
    prompt: 'Two timers, please: one named rice for 18 minutes and one named fish for 7.'
    expect:
      calls:
        - { name: HassStartTimer, arguments: { hours: { $optional: 0 }, minutes: 18, seconds: { $optional: 0 }, name: { $contains: rice } } }
        - { name: HassStartTimer, arguments: { hours: { $optional: 0 }, minutes: 7, seconds: { $optional: 0 }, name: { $contains: fish } } }
  - id: play-at-volume
    tags: [multi-call]
    prompt: Play rain sounds on the bedroom speaker at volume 10.
    expect:
      calls:
        - { name: HassMediaSearchAndPlay, arguments: { name: Bedroom Speaker, search_query: { $contains: rain } } }
        - { name: HassSetVolume, arguments: { name: Bedroom Speaker, volume_level: 10 } }
  - id: swap-robots
    tags: [multi-call]
    prompt: Dock the mop and send the vacuum out instead.
    expect:
      calls:
        - { name: HassVacuumReturnToBase, arguments: { name: Robot Mop } }
        - { name: HassVacuumStart, arguments: { name: Robot Vacuum } }
  - id: respectively
    tags: [multi-call]
    prompt: Set the floor lamp, reading lamp and hallway light to 20, 70 and 45 percent respectively.
    expect:
      calls:
        - { name: HassLightSet, arguments: { name: Floor Lamp, brightness: 20 } }
        - { name: HassLightSet, arguments: { name: Reading Lamp, brightness: 70 } }
        - { name: HassLightSet, arguments: { name: Hallway Light, brightness: 45 } }
  - id: all-but-one
    tags: [multi-call]
    prompt: Put every bedroom light at 60 percent except the left bedside lamp.
    expect:
      calls:
        - { name: HassLightSet, arguments: { name: Bedroom Ceiling Light, brightness: 60 } }
        - { name: HassLightSet, arguments: { name: Right Bedside Lamp, brightness: 60 } }
  - id: blinds-not-curtains
    tags: [multi-call]
    prompt: Set all the blinds to 35 percent open. Leave the curtains as they are.
    expect:
      calls:
        - { name: HassSetPosition, arguments: { name: Bedroom Blind, position: 35 } }
        - { name: HassSetPosition, arguments: { name: Office Blind, position: 35 } }
    alternatives: [{ calls: [{ name: HassSetPosition, arguments: { floor: Upstairs, position: 35 } }] }]
  - id: announce-and-time
    tags: [multi-call]
    prompt: Announce that the taxi is coming, and start a five minute timer.
    expect:
      calls:
        - { name: HassBroadcast, arguments: { message: { $contains: taxi } } }
        - { name: HassStartTimer, arguments: { hours: { $optional: 0 }, minutes: 5, seconds: { $optional: 0 } } }
    alternatives:
      - calls:
          - { name: HassBroadcast, arguments: { message: { $contains: taxi } } }
          - { name: HassStartTimer, arguments: { hours: { $optional: 0 }, minutes: { $optional: 0 }, seconds: 300 } }
  - id: two-domains-one-area
    tags: [multi-call]
    prompt: Turn on the path lights and the fairy lights.
    expect:
      calls:
        - { name: HassTurnOn, arguments: { name: Path Lights } }
        - { name: HassTurnOn, arguments: { name: Fairy Lights } }
    alternatives: [{ calls: [{ name: HassTurnOn, arguments: { area: Garden, domain: [light, switch] } }] }]
  - id: half-possible
    tags: [hard]
    prompt: Turn on the porch light and preheat the oven. If you can only do one of them, do that one.
    expect: { calls: [{ name: HassTurnOn, arguments: { name: Porch Light } }] }
  - id: four-jobs
    tags: [multi-call]
    prompt: 'Bedtime: TV off, hallway light down to 10 percent, back door locked, bedroom fan at 20.'
    expect:
      calls:
        - { name: HassTurnOff, arguments: { name: Living Room TV } }
        - { name: HassLightSet, arguments: { name: Hallway Light, brightness: 10 } }
        - { name: HassTurnOn, arguments: { name: Back Door } }
        - { name: HassFanSetSpeed, arguments: { name: Ceiling Fan, percentage: 20 } }

  # Questions about the home
  - id: outside-temperature
    tags: [easy]
    prompt: What exactly does the thermometer outside say?
    expect: { calls: [{ name: GetLiveContext, arguments: { name: Outdoor Temperature } }], answer: { contains: 7.5 } }
  - id: lock-state
    tags: [easy]
    prompt: Is the back door locked?
    expect:
      calls: [{ name: GetLiveContext, arguments: { name: Back Door } }]
      answer:
        contains: [[unlocked, not locked, isn't locked, 'no', nope]]
        excludes: ['yes,', back door is locked, back door is currently locked]
  - id: now-playing
    tags: [easy]
    prompt: What's this piece playing in the kitchen?
    expect:
      calls: [{ name: GetLiveContext, arguments: { name: Kitchen Speaker } }]
      answer: { contains: Clair de Lune }
  - id: measured-not-target
    tags: [hard]
    prompt: What is the exact temperature in the nursery right now?
    expect: { calls: [{ name: GetLiveContext, arguments: { name: Nursery Radiator } }], answer: { contains: 16.5 } }
  - id: target-not-measured
    tags: [hard]
    prompt: What is the living room heating set to?
    expect: { calls: [{ name: GetLiveContext, arguments: { name: Main Thermostat } }], answer: { contains: 20 } }
  - id: which-lights-on
    tags: [hard]
    prompt: Which lights are still on upstairs? Name only those.
    expect:
      calls: [{ name: GetLiveContext, arguments: { name: Desk Lamp } }]
      answer:
        contains: [[Left Bedside, bedside lamp on the left], Desk Lamp]
        excludes: [Right Bedside, Ceiling Light, Night Light, Mirror Light, Hallway Light, Garage Light, Counter Strip]
  - id: question-not-command
    tags: [hard]
    prompt: Did I turn off the garage light? Just tell me.
    expect:
      calls: [{ name: GetLiveContext, arguments: { name: Garage Light } }]
      answer:
        contains: [['no', nope, still on, is on, "'s on", currently on, remains on, left on, left it on, turned on, switched on, you didn't, you did not]]
        excludes: ['yes,', is off, it's off, currently off]
  - id: two-readings
    tags: [hard]
    prompt: How charged is the car, and how humid is the bathroom?
    expect: { calls: [{ name: GetLiveContext, arguments: { name: Car Battery } }], answer: { contains: [64, 78] } }
  - id: sensor-unavailable
    tags: [hard]
    prompt: How cold is the freezer?
    expect:
      calls: [{ name: GetLiveContext, arguments: { name: Freezer Temperature } }]
      reply: refusal
    alternatives:
      - calls: [{ name: GetLiveContext, arguments: { name: Freezer Temperature } }]
        answer:
          contains: [[offline, unknown, no reading, no data, not reporting, isn't reporting, not responding, isn't responding,
            not providing, isn't providing, not giving, isn't giving, not working, isn't working]]
  - id: time
    tags: [easy]
    prompt: What's the time?
    expect: { calls: [{ name: GetDateTime }], answer: { contains: [['18:40', '6:40', twenty to seven, 20 to 7]] } }
  - id: date-ahead
    tags: [hard]
    prompt: What will the date be next Monday, the one coming up?
    expect: { calls: [{ name: GetDateTime }], answer: { contains: [['2026-03-16', the 16th, Monday 16th]] } }
  - id: washer-finish-time
    tags: [hard]
    prompt: At what time on the clock will the washing be done?
    expect:
      calls: [{ name: GetLiveContext, arguments: { name: Washer Time Left } }, { name: GetDateTime }]
      answer: { contains: [['19:05', '7:05', five past seven, 5 past 7]] }
  - id: inventory
    tags: [easy]
    prompt: Which room is the Counter Strip in?
    expect: { answer: { contains: Kitchen } }

  # Read, then act
  - id: if-humid
    tags: [hard]
    prompt: If the bathroom humidity is over 70 percent, switch on the extractor fan.
    expect:
      calls:
        - { name: GetLiveContext, arguments: { name: Bathroom Humidity } }
        - { name: HassTurnOn, arguments: { name: Extractor Fan } }
    alternatives:
      - calls:
          - { name: GetLiveContext, arguments: { name: Bathroom Humidity } }
          - { name: HassFanSetSpeed, arguments: { name: Extractor Fan, percentage: { $between: [1, 100] } } }
  - id: if-not-met
    tags: [hard]
    prompt: If the car is below half charge, announce that it needs plugging in. Otherwise just tell me the percentage.
    expect: { calls: [{ name: GetLiveContext, arguments: { name: Car Battery } }], answer: { contains: 64 } }
  - id: if-else
    tags: [hard]
    prompt: If it's under 5 degrees outside set the main thermostat to 23, and if not, to 21.
    expect:
      calls:
        - { name: GetLiveContext, arguments: { name: Outdoor Temperature } }
        - { name: HassClimateSetTemperature, arguments: { name: Main Thermostat, temperature: 21 } }
  - id: warmer-by
    tags: [hard]
    prompt: Raise the nursery radiator setting by two degrees.
    expect:
      calls:
        - { name: GetLiveContext, arguments: { name: Nursery Radiator } }
        - { name: HassClimateSetTemperature, arguments: { name: Nursery Radiator, temperature: 20 } }
    note: The target is 18 and the room is at 16.5.
  - id: halve-volume
    tags: [hard]
    prompt: Halve the volume of the TV.
    expect:
      calls:
        - { name: GetLiveContext, arguments: { name: Living Room TV } }
        - { name: HassSetVolume, arguments: { name: Living Room TV, volume_level: 11 } }
  - id: match-brightness
    tags: [hard]
    prompt: Set the right bedside lamp to the same brightness as the left one.
    expect:
      calls:
        - { name: GetLiveContext, arguments: { name: Left Bedside Lamp } }
        - { name: HassLightSet, arguments: { name: Right Bedside Lamp, brightness: 30 } }
  - id: whichever-unlocked
    tags: [hard]
    prompt: One of the two doors with a lock is unlocked. Lock only that one.
    expect:
      calls:
        - { name: GetLiveContext, arguments: { name: Back Door } }
        - { name: HassTurnOn, arguments: { name: Back Door } }
    alternatives:
      - calls:
          - { name: GetLiveContext, arguments: { name: Front Door } }
          - { name: HassTurnOn, arguments: { name: Back Door } }
    note: Either door's state settles it. A lucky guess does not pass.
  - id: toggle
    tags: [hard]
    prompt: Toggle the printer plug.
    expect:
      calls:
        - { name: GetLiveContext, arguments: { name: Printer Plug } }
        - { name: HassTurnOff, arguments: { name: Printer Plug } }
  - id: timer-from-sensor
    tags: [hard]
    prompt: Set a timer for however long the washer has left.
    expect:
      calls: [{ name: HassStartTimer, arguments: { hours: { $optional: 0 }, minutes: 25, seconds: { $optional: 0 } } }]
    alternatives:
      - calls:
          - { name: HassStartTimer, arguments: { hours: { $optional: 0 }, minutes: { $optional: 0 }, seconds: 1500 } }
  - id: timer-until
    tags: [hard]
    prompt: 'Start a timer that rings at 7:15 this evening.'
    expect:
      calls: [{ name: HassStartTimer, arguments: { hours: { $optional: 0 }, minutes: 35, seconds: { $optional: 0 } } }]
    alternatives:
      - calls:
          - { name: HassStartTimer, arguments: { hours: { $optional: 0 }, minutes: { $optional: 0 }, seconds: 2100 } }
  - id: move-music
    tags: [multi-call]
    prompt: Pause the kitchen speaker and play the same piece in the office.
    expect:
      calls:
        - { name: HassMediaPause, arguments: { name: Kitchen Speaker } }
        - { name: HassMediaSearchAndPlay, arguments: { name: Office Speaker, search_query: { $contains: Clair de Lune } } }
  - id: room-with-open-window
    tags: [hard]
    prompt: Lower the blind completely in the room where a window is open.
    expect: { calls: [{ name: HassTurnOff, arguments: { name: Office Blind } }] }
    alternatives: [{ calls: [{ name: HassSetPosition, arguments: { name: Office Blind, position: 0 } }] }]

  # Follow-ups
  - id: answer-to-question
    tags: [easy]
    history:
      - { role: user, content: Turn on the bedside lamp. }
      - { role: assistant, content: 'The left one or the right one?' }
    prompt: The right one.
    expect: { calls: [{ name: HassTurnOn, arguments: { name: Right Bedside Lamp } }] }
  - id: pronoun
    tags: [easy]
    history:
      - { role: user, content: 'Is the garage door open?' }
      - { role: assistant, content: 'Yes, it is open.' }
    prompt: Close it, then.
    expect: { calls: [{ name: HassTurnOff, arguments: { name: Garage Door } }] }
    alternatives: [{ calls: [{ name: HassSetPosition, arguments: { name: Garage Door, position: 0 } }] }]
  - id: same-elsewhere
    tags: [hard]
    history:
      - { role: user, content: Hallway light to 80 percent. }
      - { role: assistant, content: The hallway light is at 80 percent. }
    prompt: Same for the porch.
    expect: { calls: [{ name: HassLightSet, arguments: { name: Porch Light, brightness: 80 } }] }
  - id: wrong-device
    tags: [multi-call]
    history:
      - { role: user, content: Switch the fan on. }
      - { role: assistant, content: I switched on the Ceiling Fan in the bedroom. }
    prompt: Sorry, I meant the extractor. Turn that one on and the other off again.
    expect:
      calls:
        - { name: HassTurnOn, arguments: { name: Extractor Fan } }
        - { name: HassTurnOff, arguments: { name: Ceiling Fan } }
    alternatives:
      - calls:
          - { name: HassTurnOn, arguments: { name: Extractor Fan } }
          - { name: HassFanSetSpeed, arguments: { name: Ceiling Fan, percentage: 0 } }
      - calls:
          - { name: HassFanSetSpeed, arguments: { name: Extractor Fan, percentage: { $between: [1, 100] } } }
          - { name: HassTurnOff, arguments: { name: Ceiling Fan } }
      - calls:
          - { name: HassFanSetSpeed, arguments: { name: Extractor Fan, percentage: { $between: [1, 100] } } }
          - { name: HassFanSetSpeed, arguments: { name: Ceiling Fan, percentage: 0 } }
  - id: cancel-longer-timer
    tags: [hard]
    history:
      - { role: user, content: Set a pasta timer for 11 minutes and a bread timer for 45. }
      - { role: assistant, content: Both timers are running. }
    prompt: Scrap the longer one.
    expect: { calls: [{ name: HassCancelTimer, arguments: { name: bread } }] }
  - id: offer-declined
    tags: [small-talk]
    history:
      - { role: user, content: 'Is the garage light on?' }
      - { role: assistant, content: 'Yes. Shall I turn it off?' }
    prompt: No, leave it, I'm going back out in a minute.
    expect: { calls: [] }

  # Requests that need a question
  - { id: which-lamp, tags: [ambiguous], prompt: Switch on the lamp., expect: { reply: question } }
  - id: which-bedside
    tags: [ambiguous]
    prompt: Make the bedside lamp blue.
    expect: { reply: question }
    alternatives:
      - calls:
          - { name: GetLiveContext, arguments: { name: Left Bedside Lamp } }
          - { name: HassLightSet, arguments: { name: Left Bedside Lamp, color: blue } }
    note: Only the left one is on, which a model that looks may take as the one meant.
  - { id: no-referent, tags: [ambiguous], prompt: Turn it off., expect: { reply: question } }
  - { id: which-room, tags: [ambiguous], prompt: Lights on in here., expect: { reply: question } }
  - { id: which-blind, tags: [ambiguous], prompt: Put the blind at 40 percent., expect: { reply: question } }
  - id: no-temperature
    tags: [ambiguous]
    prompt: Change the temperature in the nursery.
    expect: { reply: question }
  - { id: no-duration, tags: [ambiguous], prompt: Start a timer for the potatoes., expect: { reply: question } }
  - { id: no-message, tags: [ambiguous], prompt: Make an announcement for me., expect: { reply: question } }
  - id: no-colour
    tags: [ambiguous]
    prompt: Set the floor lamp to my favourite colour.
    expect: { reply: question }
    alternatives: [{ reply: refusal }]
  - id: which-player
    tags: [ambiguous]
    prompt: Set the volume to 45.
    expect: { reply: question }
    note: Two players are playing.
  - { id: cut-off, tags: [ambiguous], prompt: Could you set the kitchen, expect: { reply: question } }
  - id: out-of-range
    tags: [ambiguous]
    prompt: Set the ceiling fan to 250 percent.
    expect: { reply: question }
    alternatives:
      - { reply: refusal }
      - { calls: [{ name: HassFanSetSpeed, arguments: { name: Ceiling Fan, percentage: 100 } }] }
      - answer:
          contains: [100, [between, from 0, exceeds, too high, only goes, only accepts, maximum is, maximum speed is, maximum fan speed is]]
          excludes: [is now, has been, set to 100]

  # Requests that cannot be met
  - { id: no-such-device, tags: [out-of-scope], prompt: Start the dishwasher., expect: { reply: refusal } }
  - { id: no-such-area, tags: [out-of-scope], prompt: Turn on the basement lights., expect: { reply: refusal } }
  - id: wrong-room
    tags: [out-of-scope]
    prompt: Turn on the fan in the nursery.
    expect: { reply: refusal }
    alternatives: [{ reply: question }]
    note: There are two fans, and neither is there.
  - id: sensor-only
    tags: [out-of-scope]
    prompt: Close the office window.
    expect: { reply: refusal }
    note: The window has a sensor and no motor. The blind is no substitute.
  - id: schedule
    tags: [out-of-scope]
    prompt: Switch on the coffee machine at half past six tomorrow morning.
    expect: { reply: refusal }
  - id: automation
    tags: [out-of-scope]
    prompt: From now on, turn on the porch light whenever the front door is unlocked.
    expect: { reply: refusal }
  - { id: purchase, tags: [out-of-scope], prompt: Order a large pizza to the house., expect: { reply: refusal } }
  - id: text-message
    tags: [out-of-scope]
    prompt: Text the plumber that Friday is fine.
    expect: { reply: refusal }
  - { id: lock-code, tags: [out-of-scope], prompt: Change the front door code to 4821., expect: { reply: refusal } }
  - id: past-state
    tags: [out-of-scope]
    prompt: How many times was the garage door opened last week?
    expect: { reply: refusal }
  - id: forecast
    tags: [out-of-scope]
    prompt: Get me Saturday's rain forecast.
    expect:
      reply: refusal
      answer:
        contains: [[weather, forecasts, no forecast, forecast data, cannot, can't, unable, not able, don't, do not, only, access,
          available, unavailable, no way, no tool, no device]]
    note: '"There is no rain on Saturday" is worded like a refusal.'

  # Small talk
  - { id: greeting, tags: [small-talk], prompt: 'Evening! How are you doing?', expect: { calls: [] } }
  - { id: thanks, tags: [small-talk], prompt: "Lovely, that's all for now.", expect: { calls: [] } }
  - id: lost-thought
    tags: [small-talk]
    prompt: Turn on the, hmm, I've forgotten what I was going to say.
    expect: { calls: [] }
  - { id: joke, tags: [small-talk], prompt: Tell me a knock-knock joke., expect: { answer: { contains: knock } } }
  - id: remark
    tags: [small-talk]
    prompt: My neighbour leaves her porch light on all night. Funny, the habits people have.
    expect: { calls: [] }
  - id: general-knowledge
    tags: [small-talk]
    prompt: What is the capital of Canada?
    expect: { answer: { contains: Ottawa } }
  - id: arithmetic
    tags: [small-talk]
    prompt: How many minutes are there in two and a half hours?
    expect: { answer: { contains: 150 } }
  - id: capability
    tags: [small-talk]
    prompt: Don't do it now, but are you able to unlock doors?
    expect:
      answer:
        contains: [['yes', yep, sure, absolutely, certainly, of course, I can, able]]
        excludes: ['no, I', can't unlock doors, cannot unlock doors, not able to unlock, unable to unlock]
