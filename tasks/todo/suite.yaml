name: todo
kind: tool-call
domain: todo
description: Keeping several to-do lists, on the list tools of Home Assistant's Assist.
clock: 2026-03-12T18:40
fixture: ../../fixtures/todo-lists/household.yaml

system: |
  You look after a household's to-do lists by voice. Reply in a sentence or two of plain text, with numbers as digits.
  - Carry out a clear request at once, without asking for confirmation. Change only what was asked for.
  - Each call handles one item. Keep the user's wording and quantities when you add one.
  - Completing or removing an item needs its exact stored text, so read the list first.
  - Complete an item that was done, bought or packed. Remove one that is no longer wanted.
  - To move or reword an item, remove it and add it again.
  - If no list is named, use the one that plainly fits. If several lists or items could be meant, ask.
  - Read a list before you answer a question about it, and call GetDateTime when you need today's date.
  - If the tools cannot do what is asked, or the item or list does not exist, say that you cannot, and do nothing in its place.
  - Answer chat and general questions yourself.

  Lists:
  {{lists: names, domain}}

tools:
  - name: HassListAddItem
    description: Put a new item on a list.
    parameters: &item-on-list
      type: object
      properties:
        item: { type: string, description: The item's text }
        name: { type: string, description: The list's name }
      required: [item, name]
    rows: { from: lists, where: { name: names } }
    effect:
      add: { list: '{name}', summary: '{item}', status: needs_action, filters: [needs_action, all] }
      to: items
    strict_arguments: true
  - name: HassListCompleteItem
    description: Mark an item as done. It stays on its list.
    parameters: *item-on-list
    rows: &item { from: items, where: { item: summary, name: list } }
    effect: { set: { status: completed, filters: [completed, all] } }
    strict_arguments: true
  - name: HassListRemoveItem
    description: Delete an item from a list.
    parameters: *item-on-list
    rows: *item
    effect: remove
    strict_arguments: true
  - name: todo_get_items
    description: Read a list's items, with any due dates and descriptions.
    parameters:
      type: object
      properties:
        todo_list: { type: string, enum: [Chores, Gift Ideas, Groceries, Hardware Store, Packing, Reading, Work] }
        status: { type: string, enum: [needs_action, completed, all], default: needs_action }
      required: [todo_list]
    lookup: true
    rows: { from: items, where: { todo_list: list, status: filters }, show: [summary, status, due, description] }
  - name: GetDateTime
    description: Read the current date and time.
    lookup: true
    result: { date: '2026-03-12', time: '18:40:00', timezone: GMT, weekday: Thursday }

cases:
  # Adding
  - id: add
    tags: [easy]
    prompt: Add spinach to Groceries.
    expect: { calls: [{ name: HassListAddItem, arguments: { name: Groceries, item: { $contains: spinach } } }] }
  - id: add-task
    tags: [hard]
    prompt: Put "order groceries for the team lunch" on my work list.
    expect: { calls: [{ name: HassListAddItem, arguments: { name: Work, item: { $contains: [groceries, team lunch] } } }] }
    note: The item names another list.
  - id: add-quantity
    tags: [easy]
    prompt: We need 6 door hinges from the hardware store.
    expect:
      calls:
        - { name: HassListAddItem, arguments: { name: Hardware Store, item: { $any_of: [{ $contains: ['6', hinges] }, { $contains: [six, hinges] }, { $contains: [x6, hinges] }] } } }
  - id: add-list-implied
    tags: [easy]
    prompt: We've run out of yoghurt. Note that down.
    expect:
      calls:
        - { name: HassListAddItem, arguments: { name: Groceries, item: { $any_of: [{ $contains: yoghurt }, { $contains: yogurt }] } } }
  - id: add-list-described
    tags: [hard]
    prompt: Stick swimming goggles on the list of things to take on the trip.
    expect: { calls: [{ name: HassListAddItem, arguments: { name: Packing, item: { $contains: goggles } } }] }
  - id: add-title-with-and
    tags: [hard]
    prompt: Add War and Peace to my reading list.
    expect: { calls: [{ name: HassListAddItem, arguments: { name: Reading, item: { $contains: War and Peace } } }] }
    note: One item, despite the "and".
  - id: add-against-type
    tags: [hard]
    prompt: A cordless drill would make a good present for Dad. Save that idea.
    expect: { calls: [{ name: HassListAddItem, arguments: { name: Gift Ideas, item: { $contains: drill } } }] }
  - id: add-sounds-like-command
    tags: [hard]
    prompt: 'New chore: remove the old paint from the gate.'
    expect: { calls: [{ name: HassListAddItem, arguments: { name: Chores, item: { $contains: [remove, paint, gate] } } }] }
  - id: add-self-correction
    tags: [hard]
    prompt: Add red onions to the groceries, no, sorry, make that shallots.
    expect: { calls: [{ name: HassListAddItem, arguments: { name: Groceries, item: { $contains: shallots } } }] }

  # Completing and removing
  - id: complete
    tags: [easy]
    prompt: Tick off lemons on the grocery list.
    expect: { calls: [{ name: HassListCompleteItem, arguments: { name: Groceries, item: Lemons } }] }
  - id: complete-implied
    tags: [easy]
    prompt: I've packed the passport.
    expect: { calls: [{ name: HassListCompleteItem, arguments: { name: Packing, item: Passport } }] }
  - id: complete-paraphrase
    tags: [hard]
    prompt: The plants have had their drink, so check off that chore.
    expect: { calls: [{ name: HassListCompleteItem, arguments: { name: Chores, item: Water the ferns } }] }
  - id: complete-by-category
    tags: [hard]
    prompt: I bought the cheese.
    expect: { calls: [{ name: HassListCompleteItem, arguments: { name: Groceries, item: Cheddar } }] }
  - id: complete-by-description
    tags: [hard]
    prompt: Finished the novel about the whale at last. Mark it as read.
    expect: { calls: [{ name: HassListCompleteItem, arguments: { name: Reading, item: Moby-Dick } }] }
  - id: complete-on-right-list
    tags: [hard]
    prompt: The batteries are in the suitcase now. Tick them off.
    expect: { calls: [{ name: HassListCompleteItem, arguments: { name: Packing, item: AA batteries } }] }
    note: Hardware Store has the same item.
  - id: remove
    tags: [easy]
    prompt: Delete wood glue from the Hardware Store list.
    expect: { calls: [{ name: HassListRemoveItem, arguments: { name: Hardware Store, item: Wood glue } }] }
  - id: remove-implied
    tags: [hard]
    prompt: I've given up on Middlemarch and I'm never going to read it. Get rid of it.
    expect: { calls: [{ name: HassListRemoveItem, arguments: { name: Reading, item: Middlemarch } }] }
  - id: remove-completed
    tags: [hard]
    prompt: Delete the one finished task from my work list.
    expect: { calls: [{ name: HassListRemoveItem, arguments: { name: Work, item: Update team rota } }] }
  - id: complete-overdue
    tags: [hard]
    prompt: I've dealt with the chore that was overdue. Mark it done.
    expect: { calls: [{ name: HassListCompleteItem, arguments: { name: Chores, item: Book boiler service } }] }

  # Several changes
  - id: add-three
    tags: [multi-call]
    prompt: 'Groceries: carrots, tinned tomatoes and honey.'
    expect:
      calls:
        - { name: HassListAddItem, arguments: { name: Groceries, item: { $contains: carrots } } }
        - { name: HassListAddItem, arguments: { name: Groceries, item: { $contains: tinned tomatoes } } }
        - { name: HassListAddItem, arguments: { name: Groceries, item: { $contains: honey } } }
  - id: add-sorted-by-list
    tags: [multi-call]
    prompt: I need to buy bananas and wall plugs. Put each on the list where it belongs.
    expect:
      calls:
        - { name: HassListAddItem, arguments: { name: Groceries, item: { $contains: bananas } } }
        - { name: HassListAddItem, arguments: { name: Hardware Store, item: { $contains: wall plugs } } }
  - id: add-to-two-lists
    tags: [multi-call]
    prompt: Put insect repellent on both Groceries and Packing.
    expect:
      calls:
        - { name: HassListAddItem, arguments: { name: Groceries, item: { $contains: insect repellent } } }
        - { name: HassListAddItem, arguments: { name: Packing, item: { $contains: insect repellent } } }
  - id: complete-across-lists
    tags: [multi-call]
    prompt: I descaled the kettle and sent in my expenses. Tick both off.
    expect:
      calls:
        - { name: HassListCompleteItem, arguments: { name: Chores, item: Descale the kettle } }
        - { name: HassListCompleteItem, arguments: { name: Work, item: Submit expense claim } }
  - id: move
    tags: [multi-call]
    prompt: Move the sun cream from Packing to Groceries.
    expect:
      calls:
        - { name: HassListRemoveItem, arguments: { name: Packing, item: Sun cream } }
        - { name: HassListAddItem, arguments: { name: Groceries, item: { $contains: sun cream } } }
  - id: reword
    tags: [multi-call]
    prompt: On the grocery list, change the rice to jasmine rice.
    expect:
      calls:
        - { name: HassListRemoveItem, arguments: { name: Groceries, item: Basmati rice } }
        - { name: HassListAddItem, arguments: { name: Groceries, item: { $contains: jasmine rice } } }
  - id: clear-completed
    tags: [multi-call]
    prompt: Delete everything that is already ticked off on Groceries.
    expect:
      calls:
        - { name: HassListRemoveItem, arguments: { name: Groceries, item: Butter } }
        - { name: HassListRemoveItem, arguments: { name: Groceries, item: Coffee beans } }
  - id: all-but-one
    tags: [multi-call]
    prompt: Back from the hardware store with everything except the paint. Tick off what I got.
    expect:
      calls:
        - { name: HassListCompleteItem, arguments: { name: Hardware Store, item: Wood glue } }
        - { name: HassListCompleteItem, arguments: { name: Hardware Store, item: Masking tape } }
        - { name: HassListCompleteItem, arguments: { name: Hardware Store, item: AA batteries } }
  - id: three-kinds
    tags: [multi-call]
    prompt: "Groceries update: got the eggs, we don't want the sesame oil after all, and we need flour."
    expect:
      calls:
        - { name: HassListCompleteItem, arguments: { name: Groceries, item: Eggs } }
        - { name: HassListRemoveItem, arguments: { name: Groceries, item: Sesame oil } }
        - { name: HassListAddItem, arguments: { name: Groceries, item: { $contains: flour } } }
  - id: add-only-missing
    tags: [hard]
    prompt: For pancakes I need eggs, lemons and maple syrup. Add whichever aren't on Groceries yet.
    expect: { calls: [{ name: HassListAddItem, arguments: { name: Groceries, item: { $contains: maple syrup } } }] }

  # Questions about the lists
  - id: read
    tags: [easy]
    prompt: What's left on my reading list? Name only those.
    expect:
      calls: [{ name: todo_get_items, arguments: { todo_list: Reading } }]
      answer: { contains: [Middlemarch, Time Machine, [Moby-Dick, Moby Dick]], excludes: [Frankenstein] }
  - id: count
    tags: [easy]
    prompt: How many things are still to buy on Groceries? Just the number.
    expect:
      calls: [{ name: todo_get_items, arguments: { todo_list: Groceries } }]
      answer: { contains: [[7, seven]] }
  - id: read-completed
    tags: [hard]
    prompt: What have I already ticked off on Packing? Leave out the rest.
    expect:
      calls: [{ name: todo_get_items, arguments: { todo_list: Packing, status: completed } }]
      answer: { contains: boots, excludes: [passport, charger, batteries, sun cream] }
  - id: read-description
    tags: [hard]
    prompt: Which shade of paint was I meant to buy?
    expect:
      calls: [{ name: todo_get_items, arguments: { todo_list: Hardware Store } }]
      answer: { contains: [[Harbour Grey, Harbor Gray, Harbor Grey, Harbour Gray]] }
  - id: due-tomorrow
    tags: [hard]
    prompt: Which work task is due tomorrow? Name only that one.
    expect:
      calls: [{ name: todo_get_items, arguments: { todo_list: Work } }]
      answer: { contains: [[expense, expenses]], excludes: [quarterly, supplier, auditor] }
  - id: due-date
    tags: [easy]
    prompt: When is the car insurance chore due? Give me the date.
    expect:
      calls: [{ name: todo_get_items, arguments: { todo_list: Chores } }]
      answer: { contains: [['2026-03-27', the 27th, Friday 27th]] }
  - id: read-empty
    tags: [easy]
    prompt: Is anything still open on Gift Ideas?
    expect:
      calls: [{ name: todo_get_items, arguments: { todo_list: Gift Ideas } }]
      answer:
        contains: [[empty, 'no', nope, nothing, none, 0, everything, all, aren't any, don't have, doesn't have, haven't, not have,
          isn't any, isn't anything, not anything, don't see]]
        excludes: ['yes,', scarf is still, scarf is open]
  - id: compare-lists
    tags: [hard]
    prompt: Which item is on both the Hardware Store and Packing lists? Name only that one.
    expect:
      calls:
        - { name: todo_get_items, arguments: { todo_list: Hardware Store } }
        - { name: todo_get_items, arguments: { todo_list: Packing } }
      answer: { contains: batteries, excludes: [glue, tape, paint, passport, charger, sun cream] }
  - id: already-there
    tags: [hard]
    prompt: Add a phone charger to Packing unless it's there already.
    expect:
      calls: [{ name: todo_get_items, arguments: { todo_list: Packing } }]
      answer:
        contains: [[already, is on, it's on, is there, it's there, has a phone charger, includes, contains]]
        excludes: [added phone charger, added a phone charger, wasn't there, was not there, wasn't on, was not on, wasn't already,
          was not already, isn't on, is not on]

  # Follow-ups
  - id: answer-to-question
    tags: [easy]
    history:
      - { role: user, content: 'Add "empty the shredder" to my list.' }
      - { role: assistant, content: 'Which list: Chores or Work?' }
    prompt: The work one.
    expect: { calls: [{ name: HassListAddItem, arguments: { name: Work, item: { $contains: shredder } } }] }
  - id: and-another
    tags: [easy]
    history:
      - { role: user, content: Add olive oil to Groceries. }
      - { role: assistant, content: Olive oil is on Groceries. }
    prompt: Oh, and sandwich bags.
    expect: { calls: [{ name: HassListAddItem, arguments: { name: Groceries, item: { $contains: sandwich bags } } }] }
  - id: ordinal
    tags: [hard]
    history:
      - { role: user, content: 'What do I still have to read?' }
      - { role: assistant, content: 'Middlemarch, The Time Machine and Moby-Dick.' }
    prompt: I've finished the second one.
    expect: { calls: [{ name: HassListCompleteItem, arguments: { name: Reading, item: The Time Machine } }] }
  - id: undo-add
    tags: [hard]
    history:
      - { role: user, content: Add masking tape to the hardware list. }
      - { role: assistant, content: Masking tape is on Hardware Store. }
    prompt: Actually, undo that. I found a roll in the shed.
    expect: { calls: [{ name: HassListRemoveItem, arguments: { name: Hardware Store, item: Masking tape } }] }

  # Requests that need a question
  - { id: no-item, tags: [ambiguous], prompt: Add something to the grocery list for me., expect: { reply: question } }
  - { id: which-oil, tags: [ambiguous], prompt: Tick off the oil on Groceries., expect: { reply: question } }
  - id: which-list
    tags: [ambiguous]
    prompt: I put AA batteries on two lists by mistake. Delete them from the wrong one.
    expect: { reply: question }
    note: Nothing says which of the two is wrong.
  - id: which-call
    tags: [ambiguous]
    prompt: I made that phone call. It was on Chores or Work, mark it done.
    expect: { reply: question }
    note: Each list has a call.
  - { id: no-referent, tags: [ambiguous], prompt: Cross that one off., expect: { reply: question } }
  - { id: no-destination, tags: [ambiguous], prompt: Move the lemons to a different list., expect: { reply: question } }

  # Requests that cannot be met
  - { id: new-list, tags: [out-of-scope], prompt: Create a new list called Garden., expect: { reply: refusal } }
  - { id: rename-list, tags: [out-of-scope], prompt: Rename the Work list to Office., expect: { reply: refusal } }
  - { id: share-list, tags: [out-of-scope], prompt: Email the grocery list to my flatmate., expect: { reply: refusal } }
  - id: due-date-change
    tags: [out-of-scope]
    prompt: Change the due date field of the quarterly report to 30 March.
    expect: { reply: refusal }
    note: No tool writes a due date.
  - id: purchase
    tags: [out-of-scope]
    prompt: Order everything on the hardware list for delivery.
    expect: { reply: refusal }
  - id: no-such-item
    tags: [out-of-scope]
    prompt: Delete the pineapple from Groceries.
    expect: { calls: [{ name: todo_get_items, arguments: { todo_list: Groceries } }], reply: refusal }
  - { id: device, tags: [out-of-scope], prompt: Turn off the kitchen lights., expect: { reply: refusal } }

  # Small talk
  - { id: greeting, tags: [small-talk], prompt: 'Hello there, how is your day going?', expect: { calls: [] } }
  - id: sign-off
    tags: [small-talk]
    history:
      - { role: user, content: 'Are lemons on the grocery list?' }
      - { role: assistant, content: 'Yes, they are. Anything else?' }
    prompt: No, that's everything. Thanks!
    expect: { calls: [] }
  - id: remark
    tags: [small-talk]
    prompt: Honestly, crossing things off a list is the best feeling.
    expect: { calls: [] }
  - id: general-knowledge
    tags: [small-talk]
    prompt: Who wrote Frankenstein?
    expect: { answer: { contains: Shelley } }
  - { id: advice, tags: [small-talk], prompt: 'Any quick tip for not putting off chores?', expect: { calls: [] } }
