* Place the most queens on 2x3.
* q_1_1 is 1 if that cell, counted from 1, holds a queen.
* linefree: {"format":1,"subject":{"kind":"most","problem":{"shape":[2,3]}}}
NAME linefree
OBJSENSE
    MAX
ROWS
 N  obj
 L  line1
 L  line2
 L  line3
 L  line4
 L  line5
 L  line6
 L  line7
 L  line8
 L  line9
COLUMNS
    MARKER  'MARKER'  'INTORG'
    q_1_1  obj  1
    q_1_1  line1  1
    q_1_1  line3  1
    q_1_1  line6  1
    q_1_2  obj  1
    q_1_2  line1  1
    q_1_2  line4  1
    q_1_2  line7  1
    q_1_2  line8  1
    q_1_3  obj  1
    q_1_3  line1  1
    q_1_3  line5  1
    q_1_3  line9  1
    q_2_1  obj  1
    q_2_1  line2  1
    q_2_1  line3  1
    q_2_1  line8  1
    q_2_2  obj  1
    q_2_2  line2  1
    q_2_2  line4  1
    q_2_2  line6  1
    q_2_2  line9  1
    q_2_3  obj  1
    q_2_3  line2  1
    q_2_3  line5  1
    q_2_3  line7  1
    MARKER  'MARKER'  'INTEND'
RHS
    rhs  line1  1
    rhs  line2  1
    rhs  line3  1
    rhs  line4  1
    rhs  line5  1
    rhs  line6  1
    rhs  line7  1
    rhs  line8  1
    rhs  line9  1
BOUNDS
 UP bound  q_1_1  1
 UP bound  q_1_2  1
 UP bound  q_1_3  1
 UP bound  q_2_1  1
 UP bound  q_2_2  1
 UP bound  q_2_3  1
ENDATA
