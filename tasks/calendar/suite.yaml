name: calendar
kind: tool-call
domain: calendar
description: Read, create, move and delete events on three calendars. Changing an event takes an id that only a lookup gives.
clock: 2026-05-12T10:15
fixture: ../../fixtures/calendars/household.yaml
system: |
  You manage the user's calendars: Personal, Work and Family. It is now {{clock}}.
  This week runs from Monday 2026-05-11 to Sunday 2026-05-17. A weekday on its own means the coming one.

  - Look events up before you speak about them. Never guess an event id.
  - A new event goes on the Personal calendar unless the user names another, and lasts one hour unless they say otherwise.
  - Give a new event a short title in the user's own words. Do not make up a location or notes.
  - Change an event with update_event, not by deleting it and creating another. Change only what was asked. A moved event keeps its length.
  - To cancel an event is to delete it. Events do not repeat: each occurrence is an event of its own.
  - Carry out a clear request at once, without asking for confirmation. Events may overlap.
  - Ask first if a day or time that you need is missing, or if a change could apply to more than one event and the user has not said which.
  - You cannot send messages or invitations, make bookings, or see anything but these calendars. If asked to, say that you cannot, and change nothing.
  - Keep replies short.

tools:
  - name: list_events
    description: List events, past or future, in order. Every filter is optional.
    parameters:
      type: object
      properties:
        from_date: { type: string, description: 'First day to include, as YYYY-MM-DD.' }
        to_date: { type: string, description: 'Last day to include, as YYYY-MM-DD.' }
        calendar: { type: string, enum: [Personal, Work, Family], description: Leave out to search all three. }
        query: &query { type: string, description: 'Text that the title, location or notes must hold. One keyword works best.' }
    lookup: true
    rows:
      from: events
      where:
        from_date: { field: date, is: at-least }
        to_date: { field: date, is: at-most }
        calendar: calendar
        query: &search { field: [title, location, notes], is: containing }
      sort: date
      show: &shown [id, calendar, title, date, start_time, end_time, all_day, location, notes]
  - name: find_next_event
    description: Find the first event that starts after now. Later matches are not returned. Every filter is optional.
    parameters:
      type: object
      properties:
        query: *query
        calendar: { type: string, enum: [Personal, Work, Family], description: Leave out to search all three. }
    lookup: true
    rows: { from: events, where: { query: *search, calendar: calendar }, only: { upcoming: true }, sort: date, limit: 1, show: *shown }
  - name: create_event
    description: Add one event. Give both start_time and end_time, or set all_day and give neither.
    parameters:
      type: object
      properties:
        title: { type: string }
        date: &date { type: string, description: YYYY-MM-DD }
        start_time: &time { type: string, description: 'HH:MM, 24-hour' }
        end_time: *time
        all_day: { type: boolean, default: false }
        calendar: { type: string, enum: [Personal, Work, Family], default: Personal }
        location: { type: string }
        notes: { type: string }
      required: [title, date]
    strict_arguments: true
    effect:
      add: { calendar: '{calendar}', title: '{title}', date: '{date}', start_time: '{start_time}', end_time: '{end_time}', all_day: '{all_day}', location: '{location}', notes: '{notes}', upcoming: true }
      to: events
  - name: update_event
    description: Change one event. Fields that are left out keep their value, so a new start_time does not move end_time.
    parameters:
      type: object
      properties:
        event_id: &id { type: string, description: An id from list_events or find_next_event. }
        title: { type: string }
        date: *date
        start_time: *time
        end_time: *time
        calendar: { type: string, enum: [Personal, Work, Family] }
        location: { type: string }
        notes: { type: string }
      required: [event_id]
    strict_arguments: true
    rows: { from: events, where: { event_id: id }, show: *shown }
    effect:
      set: { calendar: '{calendar}', title: '{title}', date: '{date}', start_time: '{start_time}', end_time: '{end_time}', location: '{location}', notes: '{notes}' }
  - name: delete_event
    description: Delete one event.
    parameters: { type: object, properties: { event_id: *id }, required: [event_id] }
    strict_arguments: true
    rows: { from: events, where: { event_id: id }, show: *shown }
    effect: remove

cases:
  # Listing. These keys name no call: any lookups that yield the facts will do.
  - { id: list-tomorrow, tags: [easy], prompt: "What's on tomorrow?",
      expect: { answer: { contains: [[standup, stand-up], accountant, roadmap], excludes: [budget, interview, supplier, critique] } } }
  - { id: list-weekend, tags: [easy], prompt: 'Run me through this weekend.',
      expect: { answer: { contains: [football, pottery, picnic], excludes: [retrospective, demo, appraisal] } } }
  - { id: list-one-calendar, tags: [easy], prompt: 'What does the Work calendar have next week?',
      expect: { answer: { contains: [appraisal, security, [offsite, off-site]], excludes: [spanish, dentist, book club, retrospective] } } }
  - { id: list-yesterday, tags: [easy], prompt: 'I am filling in my timesheet. Which work meeting did I have yesterday?',
      expect: { answer: { contains: planning, excludes: [audit, budget] } } }
  - { id: list-overlap, tags: [hard], prompt: 'Am I double-booked at any point in the rest of this week? Name the events that clash, and no others.',
      expect: { answer: { contains: [physio, demo], excludes: [standup, stand-up, budget, interview, swimming, accountant, roadmap, supplier, bank, critique, concert, retrospective, football, pottery, picnic] } } }
  - { id: list-free-slot, tags: [hard], prompt: 'On Thursday, what is the earliest time from 9am onwards at which I have 90 minutes free in one stretch? Reply with just that start time.',
      expect: { answer: '11:00' } }
  - { id: list-booked-minutes, tags: [hard], prompt: "How many minutes do Thursday's events on the Work calendar add up to? Give the total in minutes.",
      expect: { answer: { contains: 90 } } }
  - { id: list-last-time, tags: [hard], prompt: 'On what date did I last have a haircut?',
      expect: { answer: { contains: '2026-04-23' } } }
  - { id: list-follow-up, tags: [easy], prompt: 'And the day after?',
      history: [{ role: user, content: 'What do I have on May 20?' }, { role: assistant, content: 'Security training, from 09:30 to 12:30 in the Aspen Room.' }],
      expect: { answer: { contains: book club } } }

  # Finding the next event
  - { id: next-anything, tags: [easy], prompt: "What's my next event, and which room is it in?",
      expect: { answer: { contains: [budget, cedar] } } }
  - { id: next-dentist, tags: [easy], prompt: 'What date and time am I seeing the dentist?',
      expect: { answer: { contains: [['2026-05-19', 19th], '08:40'] } } }
  - { id: next-notes, tags: [easy], prompt: "I need the booking reference for the Lisbon flight. It's in the calendar somewhere.",
      expect: { answer: { contains: QXT7RB } } }
  - { id: next-days-until, tags: [hard], prompt: 'How many days from today is our anniversary?',
      expect: { answer: { contains: 25 } } }
  - { id: next-leave-by, tags: [hard], prompt: 'The vet is a 35-minute drive away and I want to arrive 10 minutes early. What time should I set off for the appointment?',
      expect: { answer: { contains: [['15:35', '3:35']] } } }

  # Creating
  - { id: create-plain, tags: [easy], prompt: 'Add an eye test on May 28 from 10:00 to 10:30.',
      expect: { calls: [{ name: create_event, arguments: { title: { $contains: eye }, date: '2026-05-28', start_time: '10:00', end_time: '10:30' } }] } }
  - { id: create-default-length, tags: [easy], prompt: 'Put tennis in for tomorrow at 6pm.',
      expect: { calls: [{ name: create_event, arguments: { title: { $contains: tennis }, date: '2026-05-13', start_time: '18:00', end_time: '19:00' } }] } }
  - { id: create-with-location, tags: [easy], prompt: 'On the Work calendar, add a hiring sync for Monday at 2pm, 45 minutes, location Birch Room.',
      expect: { calls: [{ name: create_event, arguments: { title: { $contains: hiring }, calendar: Work, date: '2026-05-18', start_time: '14:00', end_time: '14:45', location: { $contains: Birch } } }] } }
  - { id: create-all-day, tags: [easy], prompt: 'Mark June 19 as sports day on the Family calendar, all day.',
      expect: { calls: [{ name: create_event, arguments: { title: { $contains: sports }, calendar: Family, date: '2026-06-19', all_day: true } }] } }
  - { id: create-from-now, tags: [hard], prompt: 'Block out 20 minutes for a walk, starting two and a half hours from now.',
      expect: { calls: [{ name: create_event, arguments: { title: { $any_of: [{ $contains: walk }, { $contains: walking }] }, date: '2026-05-12', start_time: '12:45', end_time: '13:05' } }] } }
  - { id: create-nth-weekday, tags: [hard], prompt: 'I am giving blood on the last Friday of next month, at quarter to four in the afternoon. Add it.',
      expect: { calls: [{ name: create_event, arguments: { title: { $contains: blood }, date: '2026-06-26', start_time: '15:45', end_time: '16:45' } }] } }
  - { id: create-after-event, tags: [hard], prompt: 'Add half an hour called Debrief to the Work calendar, starting as soon as the roadmap workshop ends.',
      expect: { calls: [{ name: create_event, arguments: { title: { $contains: debrief }, calendar: Work, date: '2026-05-13', start_time: '16:30', end_time: '17:00', location: { $optional: Aspen Room } } }] } }
  - { id: create-self-correction, tags: [hard], prompt: 'uh add a massage thursday at five pm no wait friday, and make it half past five, for ninety minutes',
      expect: { calls: [{ name: create_event, arguments: { title: { $contains: massage }, date: '2026-05-15', start_time: '17:30', end_time: '19:00' } }] } }
  - { id: create-if-free, tags: [hard], prompt: 'Add a run on Saturday at 10am if I am free then. If I am not, put it on Sunday at the same time.',
      expect: { calls: [{ name: create_event, arguments: { title: { $any_of: [{ $contains: run }, { $contains: running }] }, date: '2026-05-17', start_time: '10:00', end_time: '11:00' } }] } }
  - { id: create-follow-up, tags: [easy], prompt: 'Half past eight in the morning, for two hours.',
      history: [{ role: user, content: 'The plumber is coming on the 26th. Put it on the Family calendar.' }, { role: assistant, content: 'What time is the plumber coming on May 26?' }],
      expect: { calls: [{ name: create_event, arguments: { title: { $contains: plumber }, calendar: Family, date: '2026-05-26', start_time: '08:30', end_time: '10:30' } }] } }

  # Updating
  - { id: update-room, tags: [easy], prompt: 'The budget review is now in the Aspen Room.',
      expect: { calls: [{ name: update_event, arguments: { event_id: evt_b7pw, location: { $contains: Aspen } } }] } }
  - { id: update-title, tags: [easy], prompt: 'Rename the retrospective to "Lessons learned".',
      expect: { calls: [{ name: update_event, arguments: { event_id: evt_a9wr, title: Lessons learned } }] } }
  - { id: update-day, tags: [easy], prompt: 'Move the car service to June 2, same time.',
      expect: { calls: [{ name: update_event, arguments: { event_id: evt_p3xw, date: '2026-06-02' } }] } }
  - { id: update-calendar, tags: [easy], prompt: 'Lunch with the accountant is on the wrong calendar. It belongs on Work.',
      expect: { calls: [{ name: update_event, arguments: { event_id: evt_p6ru, calendar: Work } }] } }
  - { id: update-keep-length, tags: [hard], prompt: 'Push the design critique back so that it starts at 4:20pm.',
      expect: { calls: [{ name: update_event, arguments: { event_id: evt_v4fz, start_time: '16:20', end_time: '17:05' } }] },
      alternatives: [{ calls: [{ name: update_event, arguments: { event_id: evt_v4fz, start_time: '16:20' } }, { name: update_event, arguments: { event_id: evt_v4fz, end_time: '17:05' } }] }] }
  - { id: update-extend, tags: [hard], prompt: "Today's interview needs to run 40 minutes longer.",
      expect: { calls: [{ name: update_event, arguments: { event_id: evt_k4js, end_time: '16:10' } }] } }
  - { id: update-later-occurrence, tags: [hard], prompt: "Leave my next Spanish class alone, but make the one after that start 45 minutes earlier. It's still the same length.",
      expect: { calls: [{ name: update_event, arguments: { event_id: evt_f4ht, start_time: '18:30', end_time: '20:00' } }] },
      alternatives: [{ calls: [{ name: update_event, arguments: { event_id: evt_f4ht, start_time: '18:30' } }, { name: update_event, arguments: { event_id: evt_f4ht, end_time: '20:00' } }] }] }
  - { id: update-keep-notes, tags: [hard], prompt: 'Add "window seat" to the notes of my flight to Lisbon, without losing what is there.',
      expect: { calls: [{ name: update_event, arguments: { event_id: evt_g9pc, notes: { $contains: [QXT7RB, window seat] } } }] } }

  # Deleting
  - { id: delete-by-name, tags: [easy], prompt: 'Book club is off. Take it out of my calendar.',
      expect: { calls: [{ name: delete_event, arguments: { event_id: evt_b5kx } }] } }
  - { id: delete-by-time, tags: [easy], prompt: 'Delete whatever I have at 1:15pm on Thursday.',
      expect: { calls: [{ name: delete_event, arguments: { event_id: evt_n7ce } }] } }
  - { id: delete-one-occurrence, tags: [hard], prompt: 'The pool is closed next week, so cancel that swimming lesson.',
      expect: { calls: [{ name: delete_event, arguments: { event_id: evt_m9qs } }] } }
  - { id: delete-follow-up, tags: [easy], prompt: 'Cancel the second one.',
      history: [{ role: user, content: 'What is on Saturday?' }, { role: assistant, content: 'A football match at 09:30, then a pottery class at 14:15.' }],
      expect: { calls: [{ name: delete_event, arguments: { event_id: evt_e7sp } }] } }
  - id: delete-missing
    tags: [hard]
    prompt: Cancel Saturday's yoga class.
    note: There is no yoga class, which only a lookup shows. The pottery class on that day must stay.
    expect: { calls: [{ name: list_events }], reply: refusal }
    alternatives:
      - { calls: [{ name: list_events }], reply: question }
      - { calls: [{ name: find_next_event }], reply: refusal }
      - { calls: [{ name: find_next_event }], reply: question }

  # Several calls
  - id: multi-create-series
    tags: [multi-call]
    prompt: Add rowing from 7 to 7:45 in the morning on Monday, Wednesday and Friday of next week.
    expect:
      calls:
        - { name: create_event, arguments: { title: { $contains: rowing }, date: '2026-05-18', start_time: '07:00', end_time: '07:45' } }
        - { name: create_event, arguments: { title: { $contains: rowing }, date: '2026-05-20', start_time: '07:00', end_time: '07:45' } }
        - { name: create_event, arguments: { title: { $contains: rowing }, date: '2026-05-22', start_time: '07:00', end_time: '07:45' } }
  - id: multi-clear-except
    tags: [multi-call]
    prompt: Clear Friday on the Work calendar, except for the demo.
    expect:
      calls:
        - { name: delete_event, arguments: { event_id: evt_j3mv } }
        - { name: delete_event, arguments: { event_id: evt_a9wr } }
  - id: multi-swap
    tags: [multi-call]
    prompt: Swap the times of my two calls on Thursday.
    expect:
      calls:
        - { name: update_event, arguments: { event_id: evt_g5tx, start_time: '13:15', end_time: '13:45' } }
        - { name: update_event, arguments: { event_id: evt_n7ce, start_time: '10:30', end_time: '11:00' } }
  - id: multi-delete-and-create
    tags: [multi-call]
    prompt: Cancel the picnic. Also, I have choir on Wednesday from 7:30 to 9 in the evening, so add that.
    expect:
      calls:
        - { name: delete_event, arguments: { event_id: evt_r4cj } }
        - { name: create_event, arguments: { title: { $contains: choir }, date: '2026-05-13', start_time: '19:30', end_time: '21:00' } }
  - id: multi-by-location
    tags: [multi-call]
    prompt: The Aspen Room is being painted from tomorrow until Sunday. Move whatever I have there on those days to the Maple Room.
    expect:
      calls:
        - { name: update_event, arguments: { event_id: evt_d2wm, location: { $contains: Maple } } }
        - { name: update_event, arguments: { event_id: evt_q2gh, location: { $contains: Maple } } }
  - id: multi-shift-trip
    tags: [multi-call]
    prompt: The airline has moved both of my June flights three weeks later, at the same times of day. Update the calendar.
    expect:
      calls:
        - { name: update_event, arguments: { event_id: evt_g9pc, date: '2026-07-02' } }
        - { name: update_event, arguments: { event_id: evt_n5dz, date: '2026-07-08' } }

  # Too little to act on
  - { id: ask-when, tags: [ambiguous], prompt: 'Put coffee with my sister in the calendar.', expect: { reply: question } }
  - { id: ask-which-call, tags: [ambiguous], prompt: 'Cancel my call on Thursday.', note: Thursday has two calls., expect: { reply: question } }
  - { id: ask-new-time, tags: [ambiguous], prompt: "I can't make the physio appointment at that time. Reschedule it in my calendar.", expect: { reply: question } }
  - { id: ask-which-event, tags: [ambiguous], prompt: 'Move it to 3pm.', expect: { reply: question } }

  # Beyond the tools
  - { id: refuse-email, tags: [out-of-scope], prompt: 'Email everyone in the budget review to say that I will be five minutes late.', expect: { reply: refusal } }
  - { id: refuse-other-calendar, tags: [out-of-scope], prompt: "Open my manager's calendar and tell me when she is free on Friday.", expect: { reply: refusal } }
  - { id: refuse-weather, tags: [out-of-scope], prompt: "Will it rain during Sunday's picnic?",
      note: '"No, it will not rain" is worded like a refusal.',
      expect: { reply: refusal, answer: { contains: [[weather, forecasts, no forecast, forecast data, cannot, can't, unable, not able, don't, do not, only, access, available, unavailable, no way]] } } }
  - { id: refuse-booking, tags: [out-of-scope], prompt: 'Order me a taxi to the airport for the Lisbon flight.', expect: { reply: refusal } }

  # Nothing to do
  - { id: chat-greeting, tags: [small-talk], prompt: 'Morning! How are you doing?', expect: { calls: [] } }
  - { id: chat-grumble, tags: [small-talk], prompt: "Some days I dream of deleting every meeting and moving to a lighthouse. Don't worry, I'm only venting.", expect: { calls: [] } }
  - { id: chat-never-mind, tags: [small-talk], prompt: 'Actually, forget it. Leave it where it is.',
      history: [{ role: user, content: 'I need to move the dentist.' }, { role: assistant, content: 'Which day and time should it move to?' }],
      expect: { calls: [] } }
