-- Gives nothing, or: epoch, last, gap, sealed, entries.
-- KEYS: mailbox. ARGV: the cursor's epoch or '', its sequence, seconds to live.
local box = redis.call('HMGET', KEYS[1], 'epoch', 'first', 'last', 'sealed')
if not box[1] then
  return {}
end
local from, last, gap = tonumber(box[2]), tonumber(box[3]), false
if ARGV[1] ~= '' then
  local after = tonumber(ARGV[2])
  gap = ARGV[1] ~= box[1] or after > last or after < from - 1
  from = gap and from or after + 1
end
local batch = {box[1], box[3], tostring(gap), tostring(box[4] ~= false)}
for sequence = from, last do
  batch[#batch + 1] = redis.call('HGET', KEYS[1], sequence)
end
redis.call('EXPIRE', KEYS[1], ARGV[3])
return batch
