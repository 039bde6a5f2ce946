// The Night Ferry: one crossing, one missing logbook.
INCLUDE decks.ink

LIST pockets = (ticket), lamp, key, logbook
VAR trust = 0
VAR bells = 0

The last ferry leaves Skerrow with four passengers and no cargo.
-> gangway

=== gangway ===
The purser holds out her hand without looking up.
*   [Show your ticket]
    She clips it twice, for luck.
    ~ trust++
*   [Ask why the ferry rides so low]
    "Rain," she says. It has not rained for a week.
-   "If you come across the captain's logbook," she adds, "I would like to see it before he does."
-> saloon

=== saloon ===
-> bell ->
{The saloon smells of oranges and wet rope.|You are back in the saloon.}
<- purser
*   [Take the lamp from its hook]
    ~ pockets += lamp
    -> saloon
*   [Listen at the porthole] -> bell -> saloon
+   {pockets !? logbook} [Go below] -> hold
+   [Wait for the harbour] -> harbour

= purser
*   [Help the purser count the life jackets]
    There are forty, for a boat that is licensed for twelve.
    ~ trust++
    -> saloon
*   {trust >= 2} [Ask her for the key to the hold]
    She slides it across under a saucer.
    ~ pockets += key
    -> saloon

=== bell ===
~ bells++
{bells == 3: Somewhere ahead, a bell buoy has begun to toll.}
->->
