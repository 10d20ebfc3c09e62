// The page came with Django's CSRF cookie. `navigator.cookieEnabled` misses some ways of blocking it.
document.getElementById("no-cookies").hidden = /(^|; )csrftoken=/.test(document.cookie);
