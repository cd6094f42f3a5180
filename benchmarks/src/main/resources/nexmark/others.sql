-- sellers: a window over a string key
SELECT window_start, item, COUNT(*) AS auctions, SUM(reserve - initial_bid) AS gap
FROM TABLE(TUMBLE(TABLE auction, DESCRIPTOR(ts), INTERVAL '1' SECOND)) GROUP BY window_start, window_end, item;

-- spenders: an aggregate of an aggregate, which retracts
SELECT bids, COUNT(*) AS bidders, MAX(spent) AS most
FROM (SELECT bidder, COUNT(*) AS bids, SUM(price) AS spent FROM bid WHERE price % 5 = 0 GROUP BY bidder) GROUP BY bids;

-- bargains: a ranking by another key and order
SELECT * FROM (
  SELECT UPPER(channel) AS channel, url, price, ROW_NUMBER() OVER (PARTITION BY channel ORDER BY price, url) AS place
  FROM bid WHERE bidder % 2 = 1)
WHERE place <= 3;
