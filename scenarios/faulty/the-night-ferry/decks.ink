=== hold ===
{pockets !? lamp:
    The stairs go down into a dark that you do not care for.
    -> saloon
}
A steel door closes off the hold.
+   {pockets ? key} [Unlock it]
    Thirty people look up from their suitcases. One of them hands you a book bound in oilcloth.
    ~ pockets += logbook
    -> saloon
*   [Knock]
    Something knocks back, once.
    -> hold
*   [Go up again] -> saloon

=== harbour ===
The lights of Aldwick come up out of the water.
{
- pockets ? logbook:
    -> choose
- else:
    You go ashore with dry shoes and nothing to tell.
    -> END
}

= choose
A customs officer is waiting at the foot of the gangway.
*   [Give the logbook to the purser]
    She drops it over the side, and thirty-four passengers go ashore.
*   [Give it to the officer]
    The ferry does not run again that winter.
-   -> END
