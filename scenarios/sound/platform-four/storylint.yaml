chapters: 8
acts:
  - {chapters: [1, 2]}
  - {chapters: [3, 6]}
  - {chapters: [7, 8]}

emotion:
  anchors:
    Anselm: ghost + tether
  needs:
    Odile:
      surface: {want: to clear the shelves by Friday, revealed: 1}
      deeper: {want: to know why nobody came back for her, revealed: 4}
      deepest: {want: to be claimed, revealed: 8}
  ache: {type: ticking-clock, established: 1, complicated: 4, threatened: 6, resolved: 8}
  relationship:
    - {episode: 1, stage: transaction}
    - {episode: 2, stage: alliance}
    - {episode: 5, stage: investment}
    - {episode: 7, stage: bond}
    - {episode: 8, stage: integration}
  catharsis:
    - {episode: 2, size: micro}
    - {episode: 5, size: medium}
    - {episode: 8, size: full}
  cliffhangers:
    - {episode: 1, type: recognition, major: true}
    - {episode: 2}
    - {episode: 3, type: confession-cut}
    - {episode: 4}
    - {episode: 5}
    - {episode: 6, type: loss, major: true}
    - {episode: 7, type: choice}
