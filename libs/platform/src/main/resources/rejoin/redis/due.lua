-- Gives keys and rows in turn. KEYS: rows, deadlines. ARGV: now.
local found = {}
for _, key in ipairs(redis.call('ZRANGEBYSCORE', KEYS[2], '-inf', ARGV[1])) do
  local row = redis.call('HGET', KEYS[1], key)
  if row then
    found[#found + 1] = key
    found[#found + 1] = row
  end
end
return found
