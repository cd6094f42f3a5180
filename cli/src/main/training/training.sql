-- ./millrace runs this after a build, in an empty folder, and archives the classes that it loads.
-- It should touch what everyday scripts touch; the answers do not matter.
CREATE TABLE json_orders (
  id BIGINT, customer STRING, amount DECIMAL(10, 2), weight DOUBLE, ts TIMESTAMP(3),
  WATERMARK FOR ts AS ts - INTERVAL '5' SECOND
) WITH ('connector' = 'filesystem', 'path' = 'json', 'format' = 'json');

CREATE TABLE generated (id BIGINT, customer STRING)
WITH ('connector' = 'datagen', 'number-of-rows' = '10');

INSERT INTO json_orders
SELECT id, customer, 12.50, 1e0, TIMESTAMP '2024-01-01 10:00:00' FROM generated;

CREATE TABLE csv_orders WITH ('connector' = 'filesystem', 'path' = 'csv', 'format' = 'csv')
AS SELECT * FROM json_orders;

CREATE VIEW large_orders AS
SELECT id, UPPER(customer) || '!' AS customer, CAST(amount * 2 AS INT) AS doubled,
  CASE WHEN weight IS NULL THEN 'none' ELSE 'some' END AS load
FROM csv_orders WHERE amount > 10 AND customer NOT LIKE 'x%' AND id NOT IN (1, 2);

SELECT * FROM large_orders;

CREATE TABLE totals (customer STRING, orders BIGINT, ids BIGINT, total DECIMAL(38, 2), heaviest DOUBLE)
WITH ('connector' = 'print');

INSERT INTO totals
SELECT customer, COUNT(*), COUNT(DISTINCT id), SUM(amount), MAX(weight) FROM json_orders GROUP BY customer;

SELECT window_start, window_end, AVG(weight) AS weight
FROM TABLE(TUMBLE(TABLE json_orders, DESCRIPTOR(ts), INTERVAL '1' MINUTE))
GROUP BY window_start, window_end;

SELECT * FROM (
  SELECT *, ROW_NUMBER() OVER (PARTITION BY customer ORDER BY amount DESC) AS place FROM json_orders
) WHERE place <= 3;

SET 'execution.runtime-mode' = 'batch';

SELECT customer, COUNT(*) AS orders FROM csv_orders GROUP BY customer ORDER BY orders DESC LIMIT 5;
