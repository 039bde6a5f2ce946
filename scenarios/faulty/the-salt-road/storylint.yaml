# A serial with five faults put in on purpose:
#   chapter-gap             there is no chapter 4
#   payoff-before-plant     the false weight pays off in chapter 2 and is planted in chapter 3
#   arc-range               chapter 2 is far tenser than its act allows
#   leftover-note           a reminder is still in chapter 3
#   dead-character-appears  Bram dies in chapter 2 and is present in chapter 5
chapters: 12
acts:
  - {chapters: [1, 3], tension: [2, 5]}
  - {chapters: [4, 9], tension: [4, 8]}
  - {chapters: [10, 12], tension: [6, 10]}
cast:
  Ysolde: []
  Bram: []
  Teague: []
