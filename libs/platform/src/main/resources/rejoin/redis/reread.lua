-- Gives a row, but without its value if the caller has that version. KEYS: rows, deadlines. ARGV: key, version.
local row = redis.call('HGET', KEYS[1], ARGV[1]) or ''
return string.match(row, '^' .. ARGV[2] .. ' %S+ ') or row
