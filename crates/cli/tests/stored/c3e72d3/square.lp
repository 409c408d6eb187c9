\ Remove the fewest stones from 3x3 to obey the rules below.
\ x_1_1 is 1 if that cell, counted from 1, loses its stone.
\ linefree: {"format":1,"subject":{"kind":"avoid","problem":{"shape":[3,3],"av
\ linefree: oid":[{"rule":"square"}]}}}
Minimize
 obj: x_1_1 + x_1_2 + x_1_3 + x_2_1 + x_2_2 + x_2_3 + x_3_1 + x_3_2 + x_3_3
Subject To
 copy1: x_1_1 + x_1_2 + x_2_1 + x_2_2 >= 1
 copy2: x_1_2 + x_1_3 + x_2_2 + x_2_3 >= 1
 copy3: x_2_1 + x_2_2 + x_3_1 + x_3_2 >= 1
 copy4: x_2_2 + x_2_3 + x_3_2 + x_3_3 >= 1
 copy5: x_1_1 + x_1_3 + x_3_1 + x_3_3 >= 1
Binary
    x_1_1 x_1_2 x_1_3 x_2_1 x_2_2 x_2_3 x_3_1 x_3_2 x_3_3
End
