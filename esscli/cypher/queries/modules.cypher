// One stored ranking's modules, each with its members.
MATCH (m:Module {dataset: $dataset, method: $method, esscli: true})<-[r:MEMBER_OF]-(p)
USING SCAN m:Module
WHERE r.esscli
RETURN m.id AS seed, collect(p.id) AS members,
       collect(coalesce(r.weighted_degree, NaN)) AS weighted_degrees
