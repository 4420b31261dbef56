\echo Use "CREATE EXTENSION lanedoku" to load this file. \quit

-- This script installs the extension, and with upgrade.sql upgrades it, so each statement allows for an earlier version.

CREATE OR REPLACE FUNCTION sudoku_solve(puzzle text) RETURNS text
    LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 500 AS 'MODULE_PATHNAME', 'solve_wrapper';
COMMENT ON FUNCTION sudoku_solve(text) IS 'The solution, or null unless there is exactly one';

-- Not immutable: which of several solutions comes first depends on the CPU.
CREATE OR REPLACE FUNCTION sudoku_solve_first(puzzle text) RETURNS text
    LANGUAGE c STABLE STRICT PARALLEL SAFE COST 500 AS 'MODULE_PATHNAME', 'solve_first_wrapper';
COMMENT ON FUNCTION sudoku_solve_first(text) IS 'Any one solution, or null if there is none';

CREATE OR REPLACE FUNCTION sudoku_count(puzzle text, up_to bigint DEFAULT 9223372036854775807) RETURNS bigint
    LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 500 AS 'MODULE_PATHNAME', 'count_wrapper';
COMMENT ON FUNCTION sudoku_count(text, bigint) IS 'The number of solutions, up to a limit';

CREATE OR REPLACE FUNCTION sudoku_count_all(puzzle text) RETURNS numeric
    LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 500 AS 'MODULE_PATHNAME', 'count_all_wrapper';
COMMENT ON FUNCTION sudoku_count_all(text) IS 'The number of solutions, however large';

CREATE OR REPLACE FUNCTION sudoku_canon(puzzle text) RETURNS text
    LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 500 AS 'MODULE_PATHNAME', 'canon_wrapper';
COMMENT ON FUNCTION sudoku_canon(text) IS 'The canonical form, which equivalent puzzles share';

CREATE OR REPLACE FUNCTION sudoku_with_rules(puzzle text, rules text) RETURNS text
    LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 100 AS 'MODULE_PATHNAME', 'with_rules_wrapper';
COMMENT ON FUNCTION sudoku_with_rules(text, text) IS 'The puzzle under further rules, such as diagonal, as ISS text';

CREATE OR REPLACE FUNCTION sudoku_solve_batch(puzzles text[]) RETURNS TABLE (item integer, status text, solution text)
    LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 100 AS 'MODULE_PATHNAME', 'solve_batch_wrapper';
COMMENT ON FUNCTION sudoku_solve_batch(text[]) IS 'A row for each puzzle; they are solved side by side in SIMD lanes';

CREATE OR REPLACE FUNCTION sudoku_steps(puzzle text) RETURNS TABLE (
    step bigint, kind text, technique text, depth integer, x_col integer, y_col integer, val integer, description text
) LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 500 ROWS 100 AS 'MODULE_PATHNAME', 'steps_wrapper';
COMMENT ON FUNCTION sudoku_steps(text) IS 'A row for each step of a human-style solution';

CREATE OR REPLACE FUNCTION sudoku_rate(puzzle text, cap double precision DEFAULT 'Infinity')
    RETURNS TABLE (status text, er numeric, ep numeric, ed numeric, technique text, grade text)
    LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000 ROWS 1 AS 'MODULE_PATHNAME', 'rate_wrapper';
COMMENT ON FUNCTION sudoku_rate(text, double precision) IS 'The Sudoku Explainer ratings, up to a cap';

CREATE OR REPLACE FUNCTION sudoku_measures() RETURNS TABLE (name text, type text, description text)
    LANGUAGE c STABLE STRICT PARALLEL SAFE ROWS 20 AS 'MODULE_PATHNAME', 'measures_wrapper';
COMMENT ON FUNCTION sudoku_measures() IS 'The measures that sudoku_measure and sudoku_annotate know';

CREATE OR REPLACE FUNCTION sudoku_measure(puzzle text, name text, up_to bigint DEFAULT 9223372036854775807)
    RETURNS text LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1000 AS 'MODULE_PATHNAME', 'measure_wrapper';
COMMENT ON FUNCTION sudoku_measure(text, text, bigint) IS 'One measure, or null where it does not apply';

CREATE OR REPLACE FUNCTION sudoku_annotate(puzzle text, names text[], up_to bigint DEFAULT 9223372036854775807)
    RETURNS jsonb LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1000 AS 'MODULE_PATHNAME', 'annotate_wrapper';
COMMENT ON FUNCTION sudoku_annotate(text, text[], bigint) IS 'Several measures, which share their work';

CREATE OR REPLACE FUNCTION sudoku_annotate_batch(puzzles text[], names text[], up_to bigint DEFAULT 9223372036854775807)
    RETURNS TABLE (item integer, measures jsonb)
    LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 200 AS 'MODULE_PATHNAME', 'annotate_batch_wrapper';
COMMENT ON FUNCTION sudoku_annotate_batch(text[], text[], bigint) IS 'As sudoku_annotate, with a row for each puzzle';

CREATE OR REPLACE FUNCTION sudoku_board_has_changed(board regclass) RETURNS boolean
    LANGUAGE c STRICT AS 'MODULE_PATHNAME', 'board_has_changed_wrapper';
COMMENT ON FUNCTION sudoku_board_has_changed(regclass) IS
    'For sudoku_solve_table: whether others have committed changes that this transaction cannot see';

-- A regclass prints as a quoted name, so %s is right for it.
CREATE OR REPLACE FUNCTION sudoku_solve_table(board regclass, show_steps boolean) RETURNS integer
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
    -- The stricter levels keep the snapshot from before that wait, which hides the other call's rows.
    IF current_setting('transaction_isolation') IN ('repeatable read', 'serializable')
        AND @extschema@.sudoku_board_has_changed(board)
    THEN
        RAISE serialization_failure USING HINT = 'Retry the transaction.',
            MESSAGE = format('could not serialize access to %s, which another transaction has changed', board);
    END IF;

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

CREATE OR REPLACE FUNCTION sudoku_solve_table(board regclass) RETURNS integer
    LANGUAGE sql STRICT AS $$ SELECT @extschema@.sudoku_solve_table(board, false) $$;
COMMENT ON FUNCTION sudoku_solve_table(regclass) IS
    'Replaces the non-permanent rows with the solution and returns 1, or changes nothing and returns 0';
