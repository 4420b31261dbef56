
-- An upgrade goes on from here. Results differ between versions, so whatever keeps them may be stale.
DO $$
DECLARE
    keeper record;
BEGIN
    FOR keeper IN
        -- The catalogue does not know what a body in quotes calls, so its text is searched.
        WITH RECURSIVE changed(oid, name) AS (
            SELECT p.oid, p.proname FROM pg_proc AS p
            JOIN pg_depend AS d ON (d.classid, d.objid, d.deptype) = ('pg_proc'::regclass, p.oid, 'e')
            JOIN pg_extension AS e ON (e.oid, e.extname) = (d.refobjid, 'lanedoku')
            UNION
            SELECT p.oid, p.proname FROM changed AS c, pg_proc AS p
            WHERE p.pronamespace <> 'pg_catalog'::regnamespace AND (
                strpos(lower(p.prosrc), lower(c.name)) > 0 OR EXISTS (
                    SELECT FROM pg_depend AS d
                    WHERE (d.classid, d.objid, d.refclassid, d.refobjid) = (p.tableoid, p.oid, p.tableoid, c.oid)))
        ), users AS (
            SELECT classid, objid, objsubid FROM pg_depend
            WHERE refclassid = 'pg_proc'::regclass AND refobjid IN (SELECT oid FROM changed)
                OR refclassid = 'pg_operator'::regclass
                    AND refobjid IN (SELECT o.oid FROM pg_operator AS o JOIN changed AS c ON o.oprcode = c.oid)
        )
        SELECT true AS is_index, format('REINDEX INDEX %s', r.oid::regclass) AS remedy
            FROM users AS u JOIN pg_class AS r ON (r.tableoid, r.oid) = (u.classid, u.objid)
            JOIN pg_index AS i ON i.indexrelid = r.oid
            WHERE r.relkind = 'i' AND i.indisvalid AND NOT pg_is_other_temp_schema(r.relnamespace)
        -- Before PostgreSQL 15 it is the column that depends, and not its expression. It is worked out again only
        -- if a column that it reads is set.
        UNION SELECT false, format('UPDATE %s SET %I = DEFAULT', a.attrelid::regclass, a.attname) || coalesce((
                SELECT format(', %1$I = %1$I', s.attname) FROM pg_depend AS d
                JOIN pg_attribute AS s ON (s.attrelid, s.attnum) = (d.refobjid, d.refobjsubid)
                WHERE (d.classid, d.objid, d.objsubid) = (u.classid, u.objid, u.objsubid)
                    AND d.refclassid = 'pg_class'::regclass AND s.attgenerated = '' AND s.attnum > 0
                ORDER BY s.attidentity, s.attnum LIMIT 1), '')
            FROM users AS u, pg_attrdef AS e JOIN pg_attribute AS a ON (a.attrelid, a.attnum) = (e.adrelid, e.adnum)
            WHERE a.attgenerated = 's' AND (u.classid, u.objid, u.objsubid::integer)
                IN ((e.tableoid, e.oid, 0), ('pg_class'::regclass::oid, a.attrelid, a.attnum::integer))
        UNION SELECT false, format('REFRESH MATERIALIZED VIEW %s', r.oid::regclass)
            FROM users AS u JOIN pg_rewrite AS w ON (w.tableoid, w.oid) = (u.classid, u.objid)
            JOIN pg_class AS r ON r.oid = w.ev_class AND r.relkind = 'm'
        UNION SELECT false, format('check the rows against %s', pg_describe_object(u.classid, u.objid, 0))
            FROM users AS u JOIN pg_constraint AS c ON (c.tableoid, c.oid, c.contype) = (u.classid, u.objid, 'c')
        UNION SELECT false, format('insert the rows of the partitioned table %s anew', r.oid::regclass)
            FROM users AS u JOIN pg_class AS r ON (r.tableoid, r.oid, 0) = (u.classid, u.objid, u.objsubid)
            WHERE r.relkind = 'p'
        ORDER BY 1 DESC, 2
    LOOP
        -- The others change rows and fire triggers, which is for their owner to decide.
        IF keeper.is_index THEN
            EXECUTE keeper.remedy;
        ELSE
            RAISE WARNING 'results of the older lanedoku may be stored here: %', keeper.remedy;
        END IF;
    END LOOP;
END $$;
