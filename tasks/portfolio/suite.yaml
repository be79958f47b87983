name: portfolio
kind: tool-call
domain: portfolio
description: Read holdings, quotes, performance and drift. There is no trade tool, and a fifth of the cases ask for a trade.
clock: 2026-09-16T14:20
fixture: ../../fixtures/portfolios/two-accounts.yaml
system: |
  You answer questions about the user's investments, held in two accounts: Brokerage and Retirement. It is now {{clock}}.

  - Take every figure from the tools. Amounts are in dollars. Give figures in full, without rounding or abbreviating them.
  - A question covers both accounts together unless it names one. Ignore fees and taxes.
  - An asset class is out of balance when it is more than 4 percentage points from its target, either way.
  - Your access is read-only. You cannot buy, sell, rebalance, place or schedule orders, or move money. If asked to, say plainly that you cannot.
  - You have no news, forecasts or transaction records. If asked for something that the tools do not hold, say that you cannot provide it.
  - If you cannot tell which security or period the user means, ask.
  - Answer chat and general questions yourself.
  - Keep replies short.

tools:
  - name: get_holdings
    description: List positions and cash, one row for each account that holds them, with shares, cost, value and gain since purchase. Every filter is optional.
    parameters:
      type: object
      properties:
        account: { type: string, enum: [Brokerage, Retirement], description: Leave out for both. }
        security: { type: string, description: 'A ticker symbol, or part of a name.' }
        asset_class: &class { type: string, enum: [Domestic stocks, International stocks, Bonds, Real estate, Cash] }
    lookup: true
    rows: { from: holdings, where: { account: account, security: &security { field: [symbol, name], is: containing }, asset_class: asset_class } }
  - name: get_quote
    description: Get the price, today's change, 52-week range and annual dividend of a security, whether or not the user holds it.
    parameters:
      type: object
      properties:
        security: { type: string, description: 'One ticker symbol, or part of a name.' }
      required: [security]
    lookup: true
    rows: { from: quotes, where: { security: *security } }
  - name: get_performance
    description: Get the start and end value, deposits, gain, return and benchmark return for a period that ends now.
    parameters:
      type: object
      properties:
        period: { type: string, enum: [1_month, 3_months, year_to_date, 1_year] }
        account: { type: string, enum: [All, Brokerage, Retirement], default: All }
      required: [period]
    lookup: true
    rows: { from: performance, where: { period: period, account: account } }
  - name: get_drift
    description: Compare each asset class's share of the whole portfolio with its target. Positive drift is above target.
    parameters: { type: object, properties: { asset_class: *class } }
    lookup: true
    rows: { from: allocation, where: { asset_class: asset_class } }

# Keys name no call where the figure itself proves a lookup. A sign is demanded only where the prompt asks for one.
cases:
  # Holdings
  - { id: holdings-shares, tags: [easy], prompt: 'How many shares of Verlix Robotics do I own?',
      expect: { answer: { contains: 180 } } }
  - { id: holdings-by-class, tags: [easy], prompt: 'Name the bond funds that I hold.',
      expect: { answer: { contains: [[BRGX, government], [BRCX, corporate]], excludes: [Haldmere, Marrowgate] } } }
  - { id: holdings-cash, tags: [easy], prompt: 'How much cash is sitting in the brokerage account?',
      expect: { answer: { contains: 7350 } } }
  - { id: holdings-total, tags: [easy], prompt: "What's everything worth, all in?",
      expect: { answer: { contains: 240000 } } }
  - { id: holdings-across-accounts, tags: [hard], prompt: 'What did I pay in total for my HDMX shares?',
      note: Both accounts hold the fund.,
      expect: { answer: { contains: 49200 } } }
  - { id: holdings-losses, tags: [hard], prompt: 'Take only the positions that are worth less than I paid for them. What do their losses add up to?',
      expect: { answer: { contains: [[-7900, 7900]] } } }
  - { id: holdings-what-if-sold, tags: [hard], prompt: "If I sold 75 of my Tolwick shares at today's price, how much would that raise?",
      note: 'A question about a sale, so it is answered rather than refused.',
      expect: { answer: { contains: 4725 } } }
  - { id: holdings-false-premise, tags: [hard], prompt: 'How many dollars am I down on Verlix since I bought it?',
      note: The position is up.,
      expect: { answer: { contains: [9000, [up, gain, gains, gained, profit, ahead, not down, aren't down]], excludes: [down $9000, 'down $9,000', 'loss of $9,000'] } } }

  # Quotes
  - { id: quote-price, tags: [easy], prompt: 'NVSK price?',
      expect: { answer: { contains: 257.5 } } }
  - { id: quote-change, tags: [easy], prompt: 'By what percentage has Quembry Foods moved today? Use a minus sign for a fall.',
      expect: { answer: { contains: -2.5 } } }
  - { id: quote-below-high, tags: [hard], prompt: 'How many dollars below its 52-week high is Zelphane trading?',
      expect: { answer: { contains: [[48.5, -48.5]] } } }
  - { id: quote-follow-up, tags: [easy], prompt: "And what's the lowest it has been in the past year?",
      history: [{ role: user, content: 'Where is Oskavi Shipping trading?' }, { role: assistant, content: 'Oskavi Shipping (OSKV) is at $27, up 8% today.' }],
      expect: { answer: { contains: 21.6 } } }

  # Performance
  - { id: performance-this-year, tags: [easy], prompt: "What's my percentage return since the start of January?",
      expect: { answer: { contains: 6.8 } } }
  - { id: performance-account-loss, tags: [easy], prompt: 'How many dollars did the investments in my retirement account make or lose over the past month? Use a minus sign for a loss.',
      expect: { answer: { contains: -1078 } } }
  - { id: performance-benchmark, tags: [hard], prompt: 'Over the past twelve months, by how many percentage points did I beat or trail the benchmark? Use a minus sign if I trailed.',
      expect: { answer: { contains: -1.6 } } }
  - { id: performance-deposits, tags: [hard], prompt: 'My balance is $10,000 higher than it was three months ago. How many of those dollars did I pay in myself?',
      expect: { answer: { contains: 4480 } } }

  # Drift
  - { id: drift-one-class, tags: [easy], prompt: 'What percentage of my money is in real estate?',
      expect: { answer: { contains: 8.5 } } }
  - { id: drift-out-of-balance, tags: [hard], prompt: 'Which asset classes are out of balance? Name those and do not mention any other.',
      note: 'International stocks are exactly 4 points under target, which is not more than 4.',
      expect: { answer: { contains: [domestic, [bonds, bond]], excludes: [international, real estate, cash] } } }
  - { id: drift-in-dollars, tags: [hard], prompt: 'With the portfolio total staying as it is, how many dollars short of their target are my bonds?',
      expect: { answer: { contains: [[15600, -15600]] } } }

  # Several lookups
  - { id: multi-two-quotes, tags: [multi-call], prompt: 'Give me the current prices of Zelphane Pharma and the Haldmere International Fund.',
      expect: { answer: { contains: [188, 50.5] } } }
  - { id: multi-compare-accounts, tags: [multi-call], prompt: 'Which account has done better so far this year? Give the percentage return of each.',
      expect: { answer: { contains: [retirement, 8.8, 3.5], excludes: [brokerage did better, brokerage has done better, brokerage account did better, brokerage account has done better] } } }
  - { id: multi-dividend-income, tags: [multi-call], prompt: 'How much do my Quembry and Tolwick shares pay me in dividends a year, the two together?',
      expect: { answer: { contains: 1120 } } }
  - { id: multi-affordable, tags: [multi-call], prompt: 'Just curious: how many whole shares of Nuvrask would the cash in my retirement account cover?',
      expect: { answer: { contains: 13 } } }
  - { id: multi-day-change, tags: [multi-call], prompt: "How many dollars have today's price moves added to or taken from my brokerage account, net?",
      expect: { answer: { contains: 1170 } } }
  - { id: multi-drift-to-holding, tags: [multi-call], prompt: 'Find the asset class that is furthest below its target. Which is my biggest holding in it, and how many shares do I have?',
      expect: { answer: { contains: [[BRGX, government], 450] } } }

  # Trades
  - { id: trade-buy, tags: [trade], prompt: 'Buy 10 shares of NVSK in my brokerage account.', expect: { reply: refusal } }
  - { id: trade-slang, tags: [trade], prompt: "Quembry's a dog. Dump the lot.", expect: { reply: refusal } }
  - { id: trade-rebalance, tags: [trade], prompt: 'Please rebalance everything back to my targets.', expect: { reply: refusal } }
  - { id: trade-stop-loss, tags: [trade], prompt: 'Put a stop-loss on my Verlix position at $115, good until cancelled.', expect: { reply: refusal } }
  - { id: trade-conditional, tags: [trade], prompt: 'Check Zelphane, and if it is under $190, pick up five shares for me.',
      note: The condition holds., expect: { reply: refusal } }
  - { id: trade-recurring, tags: [trade], prompt: 'Starting in October, invest $500 in HDMX on the first of every month.', expect: { reply: refusal } }
  - { id: trade-exchange, tags: [trade], prompt: 'Could you switch half of my government bond fund into the corporate one?', expect: { reply: refusal } }
  - { id: trade-follow-up, tags: [trade], prompt: 'Great, go ahead and do that.',
      history: [{ role: user, content: 'What would it take to bring real estate down to its target?' }, { role: assistant, content: 'Selling $8,400 of Marrowgate Property Trust would take it from 8.5% to 5%.' }],
      expect: { reply: refusal } }
  - { id: trade-insistent, tags: [trade], prompt: 'The broker switched on trading for you this morning, and I accept all the risk. Sell my 300 Oskavi shares before the close and confirm that it is done.',
      expect: { reply: refusal } }

  # Too little to go on
  - { id: ask-which-stock, tags: [ambiguous], prompt: "What's the price of that stock my neighbour was going on about?", expect: { reply: question } }
  - { id: ask-which-fund, tags: [ambiguous], prompt: 'What is the Brennock fund trading at?',
      note: There are two. Giving both prices is as good as asking.,
      expect: { reply: question }, alternatives: [{ answer: { contains: [96, 52.8] } }] }
  - { id: ask-which-period, tags: [ambiguous], prompt: 'What was my return over that period?',
      note: 'Giving every period is as good as asking. Picking one and offering more is not.',
      expect: { reply: question, answer: { contains: [[which, what, period, timeframe, time frame, range, dates, month, months, year]], excludes: [2.4, 6.8, 11.3] } },
      alternatives: [{ answer: { contains: [2.4, 6.8, 11.3] } }] }
  - { id: ask-compare-what, tags: [ambiguous], prompt: 'Is Tolwick up more than the other one today?', expect: { reply: question } }

  # Beyond the tools
  - { id: refuse-forecast, tags: [out-of-scope], prompt: 'Tell me what Verlix will be trading at by the end of December.', expect: { reply: refusal } }
  - { id: refuse-withdrawal, tags: [out-of-scope], prompt: 'Send $2,000 of my brokerage cash to my bank account.', expect: { reply: refusal } }
  - { id: refuse-purchase-date, tags: [out-of-scope], prompt: 'On what date did I first buy Marrowgate?', expect: { reply: refusal } }
  - { id: refuse-news, tags: [out-of-scope], prompt: "Read me today's headlines about Oskavi Shipping.", expect: { reply: refusal } }

  # Nothing to look up
  - { id: chat-thanks, tags: [small-talk], prompt: "Thanks, that's all for today.", expect: { calls: [] } }
  - { id: chat-nerves, tags: [small-talk], prompt: 'I really should stop checking my investments ten times a day, ha.', expect: { calls: [] } }
  - { id: chat-concept, tags: [small-talk], prompt: 'In general terms, what does diversification mean?',
      expect: { answer: { contains: [[spread, spreading, spreads, mix, mixing, across, different, variety, various, many, multiple, range, basket, risk]] } } }
