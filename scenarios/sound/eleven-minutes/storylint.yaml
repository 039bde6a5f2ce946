genre: romance
chapters: 7
acts:
  - {chapters: [1, 2], tension: [2, 5]}
  - {chapters: [3, 4], tension: [4, 7]}
  - {chapters: [5, 6], tension: [4, 10]}
  - {chapters: [7, 7], tension: [2, 5]}
cast:
  Nell Farrow: [Nell]
  Joss Tarn: [Joss]
  Mrs Oake: []
