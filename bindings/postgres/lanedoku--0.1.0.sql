\echo Use "CREATE EXTENSION lanedoku" to load this file. \quit

CREATE FUNCTION sudoku_solve(puzzle text) RETURNS text
    LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 500 AS 'MODULE_PATHNAME', 'solve_wrapper';
COMMENT ON FUNCTION sudoku_solve(text) IS 'The solution, or null unless there is exactly one';

-- Not immutable: which of several solutions comes first depends on the CPU.
CREATE FUNCTION sudoku_solve_first(puzzle text) RETURNS text
    LANGUAGE c STABLE STRICT PARALLEL SAFE COST 500 AS 'MODULE_PATHNAME', 'solve_first_wrapper';
COMMENT ON FUNCTION sudoku_solve_first(text) IS 'Any one solution, or null if there is none';

CREATE FUNCTION sudoku_count(puzzle text, up_to bigint DEFAULT 9223372036854775807) RETURNS bigint
    LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 500 AS 'MODULE_PATHNAME', 'count_wrapper';
COMMENT ON FUNCTION sudoku_count(text, bigint) IS 'The number of solutions, up to a limit';

CREATE FUNCTION sudoku_canon(puzzle text) RETURNS text
    LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 500 AS 'MODULE_PATHNAME', 'canon_wrapper';
COMMENT ON FUNCTION sudoku_canon(text) IS 'The minlex form, which equivalent 9x9 puzzles share';

CREATE FUNCTION sudoku_solve_batch(puzzles text[]) RETURNS TABLE (item integer, status text, solution text)
    LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 100 AS 'MODULE_PATHNAME', 'solve_batch_wrapper';
COMMENT ON FUNCTION sudoku_solve_batch(text[]) IS 'A row for each puzzle; they are solved side by side in SIMD lanes';

CREATE FUNCTION sudoku_steps(puzzle text) RETURNS TABLE (
    step bigint, kind text, technique text, depth integer, x_col integer, y_col integer, val integer, description text
) LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 500 ROWS 100 AS 'MODULE_PATHNAME', 'steps_wrapper';
COMMENT ON FUNCTION sudoku_steps(text) IS 'A row for each step of a human-style solution';

-- A regclass prints as a quoted name, so %s is right for it.
CREATE FUNCTION sudoku_solve_table(board regclass, show_steps boolean) RETURNS integer
    LANGUAGE plpgsql STRICT AS $$
DECLARE
    cells integer[] := array_fill(0, ARRAY[81]);
    given record;
    cell integer;
    puzzle text;
    solution text;
    description text;
BEGIN
    -- Two calls at once would each insert a solution.
    EXECUTE format('LOCK TABLE %s IN SHARE ROW EXCLUSIVE MODE', board);

    -- Going through text admits a flag of 0 and 1, and refuses 1.5 rather than round it.
    FOR given IN EXECUTE format(
        'SELECT x_col::text::integer AS x, y_col::text::integer AS y, val::text::integer AS val
         FROM %s WHERE is_permanent::text::boolean', board)
    LOOP
        IF (least(given.x, given.y, given.val) >= 1 AND greatest(given.x, given.y, given.val) <= 9
            AND given IS NOT NULL) IS NOT TRUE
        THEN
            RAISE invalid_parameter_value USING MESSAGE = format(
                '%s has the permanent row %s, but x_col, y_col and val must be from 1 to 9', board, given);
        END IF;
        cell := (given.y - 1) * 9 + given.x;
        IF cells[cell] NOT IN (0, given.val) THEN
            RAISE invalid_parameter_value USING MESSAGE = format(
                '%s has two permanent values at x_col %s, y_col %s', board, given.x, given.y);
        END IF;
        cells[cell] := given.val;
    END LOOP;
    puzzle := replace(array_to_string(cells, ''), '0', '.');

    IF show_steps THEN
        FOR description IN SELECT steps.description FROM @extschema@.sudoku_steps(puzzle) AS steps LOOP
            RAISE NOTICE '%', description;
        END LOOP;
    END IF;

    solution := @extschema@.sudoku_solve(puzzle);
    IF solution IS NULL THEN
        solution := @extschema@.sudoku_solve_first(puzzle);
        IF solution IS NULL THEN
            RETURN 0;
        END IF;
        RAISE WARNING '% has several solutions, and gets one of them', board;
    END IF;

    EXECUTE format('DELETE FROM %s WHERE is_permanent::text::boolean IS NOT TRUE', board);
    EXECUTE format(
        $insert$ INSERT INTO %s (x_col, y_col, val, is_permanent)
        SELECT i %% 9 + 1, i / 9 + 1, substr($1, i + 1, 1)::integer, '0'
        FROM generate_series(0, 80) AS i WHERE $2[i + 1] = 0 $insert$, board) USING solution, cells;
    RETURN 1;
END $$;
COMMENT ON FUNCTION sudoku_solve_table(regclass, boolean) IS 'As sudoku_solve_table(regclass), with a notice per step';

CREATE FUNCTION sudoku_solve_table(board regclass) RETURNS integer
    LANGUAGE sql STRICT RETURN sudoku_solve_table(board, false);
COMMENT ON FUNCTION sudoku_solve_table(regclass) IS
    'Replaces the non-permanent rows with the solution and returns 1, or changes nothing and returns 0';
