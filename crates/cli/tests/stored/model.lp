\ Remove the fewest stones from 3x4 to leave no 3 in a row.
\ x_1_1 is 1 if that cell, counted from 1, loses its stone.
\ linefree: {"format":1,"subject":{"kind":"stones","problem":{"shape":[3,4],"k
\ linefree: ":3}}}
Minimize
 obj: x_1_1 + x_1_2 + x_1_3 + x_1_4 + x_2_1 + x_2_2 + x_2_3 + x_2_4 + x_3_1 + x_3_2 +
    x_3_3 + x_3_4
Subject To
 window1: x_1_1 + x_1_2 + x_1_3 >= 1
 window2: x_1_2 + x_1_3 + x_1_4 >= 1
 window3: x_2_1 + x_2_2 + x_2_3 >= 1
 window4: x_2_2 + x_2_3 + x_2_4 >= 1
 window5: x_3_1 + x_3_2 + x_3_3 >= 1
 window6: x_3_2 + x_3_3 + x_3_4 >= 1
 window7: x_1_1 + x_2_1 + x_3_1 >= 1
 window8: x_1_2 + x_2_2 + x_3_2 >= 1
 window9: x_1_3 + x_2_3 + x_3_3 >= 1
 window10: x_1_4 + x_2_4 + x_3_4 >= 1
 window11: x_1_1 + x_2_2 + x_3_3 >= 1
 window12: x_1_2 + x_2_3 + x_3_4 >= 1
 window13: x_1_3 + x_2_2 + x_3_1 >= 1
 window14: x_1_4 + x_2_3 + x_3_2 >= 1
Binary
    x_1_1 x_1_2 x_1_3 x_1_4 x_2_1 x_2_2 x_2_3 x_2_4 x_3_1 x_3_2 x_3_3 x_3_4
End
