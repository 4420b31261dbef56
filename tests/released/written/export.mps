* Sudoku, 4x4. Digits 1 to 4 are written 1234
* x_R_C_D is 1 if row R, column C holds digit D
NAME sudoku
ROWS
 N nothing
 E cell_1_1
 E cell_1_2
 E cell_1_3
 E cell_1_4
 E cell_2_1
 E cell_2_2
 E cell_2_3
 E cell_2_4
 E cell_3_1
 E cell_3_2
 E cell_3_3
 E cell_3_4
 E cell_4_1
 E cell_4_2
 E cell_4_3
 E cell_4_4
 E row_1_digit_1
 E row_1_digit_2
 E row_1_digit_3
 E row_1_digit_4
 E row_2_digit_1
 E row_2_digit_2
 E row_2_digit_3
 E row_2_digit_4
 E row_3_digit_1
 E row_3_digit_2
 E row_3_digit_3
 E row_3_digit_4
 E row_4_digit_1
 E row_4_digit_2
 E row_4_digit_3
 E row_4_digit_4
 E column_1_digit_1
 E column_1_digit_2
 E column_1_digit_3
 E column_1_digit_4
 E column_2_digit_1
 E column_2_digit_2
 E column_2_digit_3
 E column_2_digit_4
 E column_3_digit_1
 E column_3_digit_2
 E column_3_digit_3
 E column_3_digit_4
 E column_4_digit_1
 E column_4_digit_2
 E column_4_digit_3
 E column_4_digit_4
 E box_1_digit_1
 E box_1_digit_2
 E box_1_digit_3
 E box_1_digit_4
 E box_2_digit_1
 E box_2_digit_2
 E box_2_digit_3
 E box_2_digit_4
 E box_3_digit_1
 E box_3_digit_2
 E box_3_digit_3
 E box_3_digit_4
 E box_4_digit_1
 E box_4_digit_2
 E box_4_digit_3
 E box_4_digit_4
COLUMNS
 integers 'MARKER' 'INTORG'
 x_1_1_1 cell_1_1 1
 x_1_1_1 row_1_digit_1 1
 x_1_1_1 column_1_digit_1 1
 x_1_1_1 box_1_digit_1 1
 x_1_1_2 cell_1_1 1
 x_1_1_2 row_1_digit_2 1
 x_1_1_2 column_1_digit_2 1
 x_1_1_2 box_1_digit_2 1
 x_1_1_3 cell_1_1 1
 x_1_1_3 row_1_digit_3 1
 x_1_1_3 column_1_digit_3 1
 x_1_1_3 box_1_digit_3 1
 x_1_1_4 cell_1_1 1
 x_1_1_4 row_1_digit_4 1
 x_1_1_4 column_1_digit_4 1
 x_1_1_4 box_1_digit_4 1
 x_1_2_1 cell_1_2 1
 x_1_2_1 row_1_digit_1 1
 x_1_2_1 column_2_digit_1 1
 x_1_2_1 box_1_digit_1 1
 x_1_2_2 cell_1_2 1
 x_1_2_2 row_1_digit_2 1
 x_1_2_2 column_2_digit_2 1
 x_1_2_2 box_1_digit_2 1
 x_1_2_3 cell_1_2 1
 x_1_2_3 row_1_digit_3 1
 x_1_2_3 column_2_digit_3 1
 x_1_2_3 box_1_digit_3 1
 x_1_2_4 cell_1_2 1
 x_1_2_4 row_1_digit_4 1
 x_1_2_4 column_2_digit_4 1
 x_1_2_4 box_1_digit_4 1
 x_1_3_1 cell_1_3 1
 x_1_3_1 row_1_digit_1 1
 x_1_3_1 column_3_digit_1 1
 x_1_3_1 box_2_digit_1 1
 x_1_3_2 cell_1_3 1
 x_1_3_2 row_1_digit_2 1
 x_1_3_2 column_3_digit_2 1
 x_1_3_2 box_2_digit_2 1
 x_1_3_3 cell_1_3 1
 x_1_3_3 row_1_digit_3 1
 x_1_3_3 column_3_digit_3 1
 x_1_3_3 box_2_digit_3 1
 x_1_3_4 cell_1_3 1
 x_1_3_4 row_1_digit_4 1
 x_1_3_4 column_3_digit_4 1
 x_1_3_4 box_2_digit_4 1
 x_1_4_1 cell_1_4 1
 x_1_4_1 row_1_digit_1 1
 x_1_4_1 column_4_digit_1 1
 x_1_4_1 box_2_digit_1 1
 x_1_4_2 cell_1_4 1
 x_1_4_2 row_1_digit_2 1
 x_1_4_2 column_4_digit_2 1
 x_1_4_2 box_2_digit_2 1
 x_1_4_3 cell_1_4 1
 x_1_4_3 row_1_digit_3 1
 x_1_4_3 column_4_digit_3 1
 x_1_4_3 box_2_digit_3 1
 x_1_4_4 cell_1_4 1
 x_1_4_4 row_1_digit_4 1
 x_1_4_4 column_4_digit_4 1
 x_1_4_4 box_2_digit_4 1
 x_2_1_1 cell_2_1 1
 x_2_1_1 row_2_digit_1 1
 x_2_1_1 column_1_digit_1 1
 x_2_1_1 box_1_digit_1 1
 x_2_1_2 cell_2_1 1
 x_2_1_2 row_2_digit_2 1
 x_2_1_2 column_1_digit_2 1
 x_2_1_2 box_1_digit_2 1
 x_2_1_3 cell_2_1 1
 x_2_1_3 row_2_digit_3 1
 x_2_1_3 column_1_digit_3 1
 x_2_1_3 box_1_digit_3 1
 x_2_1_4 cell_2_1 1
 x_2_1_4 row_2_digit_4 1
 x_2_1_4 column_1_digit_4 1
 x_2_1_4 box_1_digit_4 1
 x_2_2_1 cell_2_2 1
 x_2_2_1 row_2_digit_1 1
 x_2_2_1 column_2_digit_1 1
 x_2_2_1 box_1_digit_1 1
 x_2_2_2 cell_2_2 1
 x_2_2_2 row_2_digit_2 1
 x_2_2_2 column_2_digit_2 1
 x_2_2_2 box_1_digit_2 1
 x_2_2_3 cell_2_2 1
 x_2_2_3 row_2_digit_3 1
 x_2_2_3 column_2_digit_3 1
 x_2_2_3 box_1_digit_3 1
 x_2_2_4 cell_2_2 1
 x_2_2_4 row_2_digit_4 1
 x_2_2_4 column_2_digit_4 1
 x_2_2_4 box_1_digit_4 1
 x_2_3_1 cell_2_3 1
 x_2_3_1 row_2_digit_1 1
 x_2_3_1 column_3_digit_1 1
 x_2_3_1 box_2_digit_1 1
 x_2_3_2 cell_2_3 1
 x_2_3_2 row_2_digit_2 1
 x_2_3_2 column_3_digit_2 1
 x_2_3_2 box_2_digit_2 1
 x_2_3_3 cell_2_3 1
 x_2_3_3 row_2_digit_3 1
 x_2_3_3 column_3_digit_3 1
 x_2_3_3 box_2_digit_3 1
 x_2_3_4 cell_2_3 1
 x_2_3_4 row_2_digit_4 1
 x_2_3_4 column_3_digit_4 1
 x_2_3_4 box_2_digit_4 1
 x_2_4_1 cell_2_4 1
 x_2_4_1 row_2_digit_1 1
 x_2_4_1 column_4_digit_1 1
 x_2_4_1 box_2_digit_1 1
 x_2_4_2 cell_2_4 1
 x_2_4_2 row_2_digit_2 1
 x_2_4_2 column_4_digit_2 1
 x_2_4_2 box_2_digit_2 1
 x_2_4_3 cell_2_4 1
 x_2_4_3 row_2_digit_3 1
 x_2_4_3 column_4_digit_3 1
 x_2_4_3 box_2_digit_3 1
 x_2_4_4 cell_2_4 1
 x_2_4_4 row_2_digit_4 1
 x_2_4_4 column_4_digit_4 1
 x_2_4_4 box_2_digit_4 1
 x_3_1_1 cell_3_1 1
 x_3_1_1 row_3_digit_1 1
 x_3_1_1 column_1_digit_1 1
 x_3_1_1 box_3_digit_1 1
 x_3_1_2 cell_3_1 1
 x_3_1_2 row_3_digit_2 1
 x_3_1_2 column_1_digit_2 1
 x_3_1_2 box_3_digit_2 1
 x_3_1_3 cell_3_1 1
 x_3_1_3 row_3_digit_3 1
 x_3_1_3 column_1_digit_3 1
 x_3_1_3 box_3_digit_3 1
 x_3_1_4 cell_3_1 1
 x_3_1_4 row_3_digit_4 1
 x_3_1_4 column_1_digit_4 1
 x_3_1_4 box_3_digit_4 1
 x_3_2_1 cell_3_2 1
 x_3_2_1 row_3_digit_1 1
 x_3_2_1 column_2_digit_1 1
 x_3_2_1 box_3_digit_1 1
 x_3_2_2 cell_3_2 1
 x_3_2_2 row_3_digit_2 1
 x_3_2_2 column_2_digit_2 1
 x_3_2_2 box_3_digit_2 1
 x_3_2_3 cell_3_2 1
 x_3_2_3 row_3_digit_3 1
 x_3_2_3 column_2_digit_3 1
 x_3_2_3 box_3_digit_3 1
 x_3_2_4 cell_3_2 1
 x_3_2_4 row_3_digit_4 1
 x_3_2_4 column_2_digit_4 1
 x_3_2_4 box_3_digit_4 1
 x_3_3_1 cell_3_3 1
 x_3_3_1 row_3_digit_1 1
 x_3_3_1 column_3_digit_1 1
 x_3_3_1 box_4_digit_1 1
 x_3_3_2 cell_3_3 1
 x_3_3_2 row_3_digit_2 1
 x_3_3_2 column_3_digit_2 1
 x_3_3_2 box_4_digit_2 1
 x_3_3_3 cell_3_3 1
 x_3_3_3 row_3_digit_3 1
 x_3_3_3 column_3_digit_3 1
 x_3_3_3 box_4_digit_3 1
 x_3_3_4 cell_3_3 1
 x_3_3_4 row_3_digit_4 1
 x_3_3_4 column_3_digit_4 1
 x_3_3_4 box_4_digit_4 1
 x_3_4_1 cell_3_4 1
 x_3_4_1 row_3_digit_1 1
 x_3_4_1 column_4_digit_1 1
 x_3_4_1 box_4_digit_1 1
 x_3_4_2 cell_3_4 1
 x_3_4_2 row_3_digit_2 1
 x_3_4_2 column_4_digit_2 1
 x_3_4_2 box_4_digit_2 1
 x_3_4_3 cell_3_4 1
 x_3_4_3 row_3_digit_3 1
 x_3_4_3 column_4_digit_3 1
 x_3_4_3 box_4_digit_3 1
 x_3_4_4 cell_3_4 1
 x_3_4_4 row_3_digit_4 1
 x_3_4_4 column_4_digit_4 1
 x_3_4_4 box_4_digit_4 1
 x_4_1_1 cell_4_1 1
 x_4_1_1 row_4_digit_1 1
 x_4_1_1 column_1_digit_1 1
 x_4_1_1 box_3_digit_1 1
 x_4_1_2 cell_4_1 1
 x_4_1_2 row_4_digit_2 1
 x_4_1_2 column_1_digit_2 1
 x_4_1_2 box_3_digit_2 1
 x_4_1_3 cell_4_1 1
 x_4_1_3 row_4_digit_3 1
 x_4_1_3 column_1_digit_3 1
 x_4_1_3 box_3_digit_3 1
 x_4_1_4 cell_4_1 1
 x_4_1_4 row_4_digit_4 1
 x_4_1_4 column_1_digit_4 1
 x_4_1_4 box_3_digit_4 1
 x_4_2_1 cell_4_2 1
 x_4_2_1 row_4_digit_1 1
 x_4_2_1 column_2_digit_1 1
 x_4_2_1 box_3_digit_1 1
 x_4_2_2 cell_4_2 1
 x_4_2_2 row_4_digit_2 1
 x_4_2_2 column_2_digit_2 1
 x_4_2_2 box_3_digit_2 1
 x_4_2_3 cell_4_2 1
 x_4_2_3 row_4_digit_3 1
 x_4_2_3 column_2_digit_3 1
 x_4_2_3 box_3_digit_3 1
 x_4_2_4 cell_4_2 1
 x_4_2_4 row_4_digit_4 1
 x_4_2_4 column_2_digit_4 1
 x_4_2_4 box_3_digit_4 1
 x_4_3_1 cell_4_3 1
 x_4_3_1 row_4_digit_1 1
 x_4_3_1 column_3_digit_1 1
 x_4_3_1 box_4_digit_1 1
 x_4_3_2 cell_4_3 1
 x_4_3_2 row_4_digit_2 1
 x_4_3_2 column_3_digit_2 1
 x_4_3_2 box_4_digit_2 1
 x_4_3_3 cell_4_3 1
 x_4_3_3 row_4_digit_3 1
 x_4_3_3 column_3_digit_3 1
 x_4_3_3 box_4_digit_3 1
 x_4_3_4 cell_4_3 1
 x_4_3_4 row_4_digit_4 1
 x_4_3_4 column_3_digit_4 1
 x_4_3_4 box_4_digit_4 1
 x_4_4_1 cell_4_4 1
 x_4_4_1 row_4_digit_1 1
 x_4_4_1 column_4_digit_1 1
 x_4_4_1 box_4_digit_1 1
 x_4_4_2 cell_4_4 1
 x_4_4_2 row_4_digit_2 1
 x_4_4_2 column_4_digit_2 1
 x_4_4_2 box_4_digit_2 1
 x_4_4_3 cell_4_4 1
 x_4_4_3 row_4_digit_3 1
 x_4_4_3 column_4_digit_3 1
 x_4_4_3 box_4_digit_3 1
 x_4_4_4 cell_4_4 1
 x_4_4_4 row_4_digit_4 1
 x_4_4_4 column_4_digit_4 1
 x_4_4_4 box_4_digit_4 1
 integers 'MARKER' 'INTEND'
RHS
 right_side cell_1_1 1
 right_side cell_1_2 1
 right_side cell_1_3 1
 right_side cell_1_4 1
 right_side cell_2_1 1
 right_side cell_2_2 1
 right_side cell_2_3 1
 right_side cell_2_4 1
 right_side cell_3_1 1
 right_side cell_3_2 1
 right_side cell_3_3 1
 right_side cell_3_4 1
 right_side cell_4_1 1
 right_side cell_4_2 1
 right_side cell_4_3 1
 right_side cell_4_4 1
 right_side row_1_digit_1 1
 right_side row_1_digit_2 1
 right_side row_1_digit_3 1
 right_side row_1_digit_4 1
 right_side row_2_digit_1 1
 right_side row_2_digit_2 1
 right_side row_2_digit_3 1
 right_side row_2_digit_4 1
 right_side row_3_digit_1 1
 right_side row_3_digit_2 1
 right_side row_3_digit_3 1
 right_side row_3_digit_4 1
 right_side row_4_digit_1 1
 right_side row_4_digit_2 1
 right_side row_4_digit_3 1
 right_side row_4_digit_4 1
 right_side column_1_digit_1 1
 right_side column_1_digit_2 1
 right_side column_1_digit_3 1
 right_side column_1_digit_4 1
 right_side column_2_digit_1 1
 right_side column_2_digit_2 1
 right_side column_2_digit_3 1
 right_side column_2_digit_4 1
 right_side column_3_digit_1 1
 right_side column_3_digit_2 1
 right_side column_3_digit_3 1
 right_side column_3_digit_4 1
 right_side column_4_digit_1 1
 right_side column_4_digit_2 1
 right_side column_4_digit_3 1
 right_side column_4_digit_4 1
 right_side box_1_digit_1 1
 right_side box_1_digit_2 1
 right_side box_1_digit_3 1
 right_side box_1_digit_4 1
 right_side box_2_digit_1 1
 right_side box_2_digit_2 1
 right_side box_2_digit_3 1
 right_side box_2_digit_4 1
 right_side box_3_digit_1 1
 right_side box_3_digit_2 1
 right_side box_3_digit_3 1
 right_side box_3_digit_4 1
 right_side box_4_digit_1 1
 right_side box_4_digit_2 1
 right_side box_4_digit_3 1
 right_side box_4_digit_4 1
BOUNDS
 FX variable_bounds x_1_1_1 1
 UP variable_bounds x_1_1_2 1
 UP variable_bounds x_1_1_3 1
 UP variable_bounds x_1_1_4 1
 UP variable_bounds x_1_2_1 1
 UP variable_bounds x_1_2_2 1
 UP variable_bounds x_1_2_3 1
 UP variable_bounds x_1_2_4 1
 UP variable_bounds x_1_3_1 1
 UP variable_bounds x_1_3_2 1
 UP variable_bounds x_1_3_3 1
 UP variable_bounds x_1_3_4 1
 UP variable_bounds x_1_4_1 1
 UP variable_bounds x_1_4_2 1
 UP variable_bounds x_1_4_3 1
 UP variable_bounds x_1_4_4 1
 UP variable_bounds x_2_1_1 1
 UP variable_bounds x_2_1_2 1
 UP variable_bounds x_2_1_3 1
 UP variable_bounds x_2_1_4 1
 UP variable_bounds x_2_2_1 1
 UP variable_bounds x_2_2_2 1
 UP variable_bounds x_2_2_3 1
 UP variable_bounds x_2_2_4 1
 UP variable_bounds x_2_3_1 1
 FX variable_bounds x_2_3_2 1
 UP variable_bounds x_2_3_3 1
 UP variable_bounds x_2_3_4 1
 UP variable_bounds x_2_4_1 1
 UP variable_bounds x_2_4_2 1
 UP variable_bounds x_2_4_3 1
 UP variable_bounds x_2_4_4 1
 UP variable_bounds x_3_1_1 1
 UP variable_bounds x_3_1_2 1
 UP variable_bounds x_3_1_3 1
 UP variable_bounds x_3_1_4 1
 UP variable_bounds x_3_2_1 1
 UP variable_bounds x_3_2_2 1
 FX variable_bounds x_3_2_3 1
 UP variable_bounds x_3_2_4 1
 UP variable_bounds x_3_3_1 1
 UP variable_bounds x_3_3_2 1
 UP variable_bounds x_3_3_3 1
 UP variable_bounds x_3_3_4 1
 UP variable_bounds x_3_4_1 1
 UP variable_bounds x_3_4_2 1
 UP variable_bounds x_3_4_3 1
 UP variable_bounds x_3_4_4 1
 UP variable_bounds x_4_1_1 1
 UP variable_bounds x_4_1_2 1
 UP variable_bounds x_4_1_3 1
 UP variable_bounds x_4_1_4 1
 UP variable_bounds x_4_2_1 1
 UP variable_bounds x_4_2_2 1
 UP variable_bounds x_4_2_3 1
 UP variable_bounds x_4_2_4 1
 UP variable_bounds x_4_3_1 1
 UP variable_bounds x_4_3_2 1
 UP variable_bounds x_4_3_3 1
 UP variable_bounds x_4_3_4 1
 UP variable_bounds x_4_4_1 1
 UP variable_bounds x_4_4_2 1
 UP variable_bounds x_4_4_3 1
 FX variable_bounds x_4_4_4 1
ENDATA
