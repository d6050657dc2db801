// Those of the given proteins that carry a label, property or relationship of the user's.
UNWIND $ids AS id
MATCH (p:Protein {dataset: $dataset, id: id})
USING INDEX SEEK p:Protein(dataset, id)
WHERE any(label IN labels(p) WHERE NOT label IN $labels)
   OR any(key IN keys(p) WHERE NOT key IN $keys)
   OR EXISTS {
     MATCH (p)-[r]-()
     WHERE r.esscli IS NULL OR any(key IN keys(r) WHERE NOT key IN $link_keys[type(r)])
   }
RETURN collect(id) AS ids
