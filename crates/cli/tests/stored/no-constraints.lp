\ Remove the fewest stones from 1x2 to leave no 3 in a row.
\ x_1_1 is 1 if that cell, counted from 1, loses its stone.
\ linefree: {"format":1,"subject":{"kind":"stones","problem":{"shape":[1,2],"k
\ linefree: ":3}}}
Minimize
 obj: x_1_1 + x_1_2
Subject To
Binary
    x_1_1 x_1_2
End
