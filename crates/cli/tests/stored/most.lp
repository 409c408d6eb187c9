\ Place the most queens on 2x3.
\ q_1_1 is 1 if that cell, counted from 1, holds a queen.
\ linefree: {"format":1,"subject":{"kind":"most","problem":{"shape":[2,3]}}}
Maximize
 obj: q_1_1 + q_1_2 + q_1_3 + q_2_1 + q_2_2 + q_2_3
Subject To
 line1: q_1_1 + q_1_2 + q_1_3 <= 1
 line2: q_2_1 + q_2_2 + q_2_3 <= 1
 line3: q_1_1 + q_2_1 <= 1
 line4: q_1_2 + q_2_2 <= 1
 line5: q_1_3 + q_2_3 <= 1
 line6: q_1_1 + q_2_2 <= 1
 line7: q_1_2 + q_2_3 <= 1
 line8: q_1_2 + q_2_1 <= 1
 line9: q_1_3 + q_2_2 <= 1
Binary
    q_1_1 q_1_2 q_1_3 q_2_1 q_2_2 q_2_3
End
